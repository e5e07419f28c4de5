"""`word_count` on inputs large enough for threads and processes."""

import tracemalloc
from collections import Counter

import pytest

from mrlite import DATA, InputError, read_text, word_count, words


def test_a_shelf_of_real_books_follows_the_rule(shared):
    books = [path for path in sorted(shared("books").iterdir()) if "latin1" not in path.name]
    books.append(shared("chinese/sanguo-yanyi.txt"))
    assert word_count(books) == Counter(w for line in read_text(books) for w in words(line))


def test_one_line_of_200_mb_is_counted_in_little_memory(tmp_path):
    with open(path := tmp_path / "line.txt", "wb") as file:
        for _ in range(200):
            file.write(b"red foxes " * 100_000)
    tracemalloc.start()
    try:
        assert word_count(path, workers=2) == {"red": 20_000_000, "foxes": 20_000_000}
        assert tracemalloc.get_traced_memory()[1] < 80_000_000
    finally:
        tracemalloc.stop()
        path.unlink()


def test_chinese_on_threads_follows_the_rule(monkeypatch):
    monkeypatch.setattr("mrlite.text.counting.BLOCK", 10_000)
    path = DATA / "chinese/analects.txt"
    assert word_count(path, workers=2) == Counter(words(path.read_text("utf-8")))


def test_documents_on_processes_are_counted_or_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr("mrlite.text.counting.BLOCK", 10)
    for n in range(5):
        (tmp_path / f"{n}.html").write_text(f"<p>fox</p><p>{n % 2}</p>")
    assert word_count(tmp_path, workers=2) == {"0": 3, "1": 2, "fox": 5}
    (tmp_path / "broken.docx").write_text("fox")
    with pytest.raises(InputError, match="broken.docx"):
        word_count(tmp_path, workers=2)

"""`word_count`: turn files into blocks of UTF-8, and have them counted."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from mrlite.common.arguments import check_count
from mrlite.errors import InputError
from mrlite.readers.files import DOCUMENTS, EXCEL, TABLES, AnyPath, find_texts, note, suffix_of
from mrlite.readers.pieces import Piece, packed, pieces
from mrlite.text import stopwords as stop
from mrlite.text.fastcount import count_blocks, in_word_order

BLOCK = 2 * 2**20
# A block may end after any of these, so a line of any length needs little memory.
GAPS = {"whitespace": (*" \n\r\t",), "words": (*" \n\r\t。，",)}


def word_count(
    *paths: AnyPath,
    column: str | int | Sequence[str | int] | None = None,
    stopwords: stop.StopWords = False,
    language: str | None = None,
    tokens: str = "words",
    encoding: str = "utf-8",
    separator: str | None = None,
    header: int = True,
    as_text: bool = False,
    workers: int | None = None,
    progress: Callable[[int], object] = int,
) -> Counter[str]:
    """Count the words of texts, documents, tables and folders. Return a `Counter`, in word order.

    - `column`: the name or number of the column to count in each table, or a list of them. Without
      it, a CSV file needs `as_text=True`. `separator` and `header` are as in `read_csv`.
    - `stopwords`: `True` finds the language, says which, and leaves out its stop words. `language`
      names it instead. You can also give a file of words, or a list such as `[True, "whale"]`.
    - `tokens`: `"words"` follows `words()`; `"whitespace"` keeps case and punctuation.
    - `workers`: the cores to use on a large input; by default all of them, up to 8.
    - `progress`: a function that is called with the number of bytes in each new block of text.

    >>> from mrlite import DATA
    >>> word_count(DATA / "books/moby-dick.txt", language="en").most_common(1)[0][0]
    'whale'
    """
    if tokens not in GAPS:
        raise InputError(f"tokens must be 'words' or 'whitespace', not {tokens!r}.")
    check_count("workers", workers)
    cores = workers or min(os.cpu_count() or 1, 8)
    language = language and stop.code_of(language)
    wants_language, unwanted = stop.understood(stopwords)
    columns = [column] if isinstance(column, str | int) else list(column or [])

    texts, documents, tables = by_kind(find_texts(paths), bool(columns), as_text)
    parts: list[Iterator[bytes]] = [map(Piece.utf8, pieces(texts, encoding, BLOCK, GAPS[tokens]))]
    for path in tables:
        from mrlite.readers.columns import column_blocks, column_names

        if columns:
            parts.append(column_blocks(path, columns, encoding, separator, header))
            continue
        advice = f"Set column= (in a command, --column) to one of {column_names(path, encoding)}."
        if suffix_of(path) not in EXCEL:
            raise InputError(f"{path} is a table. {advice} Or use as_text=True (--as-text).")
        note(f"Counted every cell of {path}. {advice}")  # People keep all kinds of text in Excel.
        documents.append(path)
    if documents:
        parts.append(read_documents(documents, encoding, cores))
    totals = count_blocks(in_blocks(chain(*parts), progress), tokens == "words", cores)

    if wants_language and not language:
        language = stop.announced_language(totals)
    if language or unwanted:
        totals = stop.leave_out(totals, language, unwanted)
        return in_word_order(list(totals), list(totals.values()))
    return totals


def by_kind(files: list[str], by_column: bool, as_text: bool) -> tuple[list[str], ...]:
    """Return the plain texts, the documents and the tables.

    >>> by_kind(["a.pdf", "b.csv", "c.txt"], True, False)
    (['c.txt'], ['a.pdf'], ['b.csv'])
    """
    tables = [path for path in files if suffix_of(path) in TABLES and (by_column or not as_text)]
    if by_column and not tables:  # Then the user means that a .txt file, or a pipe, is a table.
        tables = files
    documents = {path for path in files if suffix_of(path) in DOCUMENTS} - set(tables)
    return sorted(set(files) - set(tables) - documents), sorted(documents), tables


def in_blocks(parts: Iterable[bytes], progress: Callable[[int], object]) -> Iterator[bytes]:
    """Join small parts, since each block costs a little time."""
    for batch in packed(parts, BLOCK // 2, len):
        progress(sum(map(len, batch)))
        yield b"\n".join(batch)


def texts_of(paths: list[str], encoding: str) -> bytes:
    from mrlite.readers.documents import read_document

    return "\n".join(read_document(path, encoding) for path in paths).encode()


def read_documents(paths: list[str], encoding: str, cores: int) -> Iterator[bytes]:
    """Yield the text of the documents. Their libraries need processes to use every core."""
    size = sum(map(os.path.getsize, paths))
    batches = list(packed(paths, min(size // (16 * cores), BLOCK), os.path.getsize))
    if cores == 1 or len(batches) == 1 or size <= BLOCK:
        yield from (texts_of(batch, encoding) for batch in batches)
        return
    from mrlite.runners.processes import Processes
    from mrlite.runners.scheduler import Scheduler

    with Processes(cores) as pool:
        tasks = (partial(texts_of, batch, encoding) for batch in batches)
        yield from (text for _, text in Scheduler(pool).run("read", tasks))

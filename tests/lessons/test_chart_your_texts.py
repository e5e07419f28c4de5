"""The notebook "Chart your texts", run on other files with only its settings changed."""

import csv
import itertools
import random
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
from nltk.metrics import BigramAssocMeasures
from nltk.text import ConcordanceIndex
from sklearn.feature_extraction.text import CountVectorizer

from mrlite import COURSE, DATA, word_count, words

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # such as a missing glyph
NOTEBOOK = nbformat.read(COURSE / "chart-your-texts.ipynb", as_version=4)
CELLS = [cell for cell in NOTEBOOK.cells if cell.cell_type == "code"]
TABLES = [cell for cell in CELLS if "tables" in cell.metadata.get("tags", [])]
ALL_BUT_SAVE = CELLS[1:-1]
CHARTS = {"top-words", "word-cloud", "zipf", "heaps", "phrases", "keywords", "places"}


def run(cells, names=None, **settings):
    """Run the settings cell, change some settings, and run `cells`. Return all the names."""
    names = {"__name__": "notebook"} if names is None else names
    exec(CELLS[0].source, names)
    assert settings.keys() <= names.keys()
    names.update(settings)
    for cell in cells:
        exec(cell.source, names)
    return names


def rows(table):
    return list(table.itertuples(index=False, name=None))


def write(folder, texts):
    for name, text in texts.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))


@pytest.fixture(scope="module")
def books():
    return run(TABLES, FILES=[DATA / "books/alice.txt", DATA / "books/hamlet.txt"], WORD="Queen")


@pytest.fixture(scope="module")
def book_words():
    paths = [DATA / "books/alice.txt", DATA / "books/hamlet.txt"]
    return {path.name: words(path.read_text(encoding="utf-8")) for path in paths}


def test_the_words_are_those_of_word_count(books):
    table = books["tables"]["words"]
    assert dict(zip(table["word"], table["count"])) == word_count(*books["FILES"])
    content = table[~table["stop word"]]
    assert dict(zip(content["word"], content["count"])) == word_count(
        *books["FILES"], stopwords=True
    )


def test_phrases_agree_with_scikit_learn(book_words):
    choose = random.Random(1).choice
    clauses = [" ".join(book_words["alice.txt"][n : n + 7]) for n in range(0, 27_000, 7)]
    endings = [". ", ", ", "--", '!" ', " (", "? ", ";\n"]
    write(".", {"a.txt": "".join(clause + choose(endings) for clause in clauses)})
    books = run(TABLES, FILES="a.txt")
    counter = CountVectorizer(ngram_range=(2, 3), tokenizer=str.split, token_pattern=None)
    totals = counter.fit_transform(clauses).sum(axis=0).A1
    expected = [
        (phrase, uses)
        for phrase, uses in zip(counter.get_feature_names_out(), totals)
        if uses > 1 and books["stop_list"].isdisjoint([phrase.split()[0], phrase.split()[-1]])
    ]
    expected.sort(key=lambda pair: (-pair[1], pair[0]))
    assert rows(books["tables"]["phrases"]) == expected[:1000]
    assert expected[0][0] == "mock turtle"


def test_a_phrase_stops_at_punctuation_but_not_at_a_title_or_a_number():
    write(".", {"a.txt": "Mr. Speaker, 1,000 ships. 统计，学习。 www.a.org/b--c, " * 2})
    names = run(TABLES, FILES="a.txt")
    assert dict(names["ranked"]) == {"mr speaker": 2, "1,000 ships": 2}
    assert names["counts"] == word_count("a.txt")


def test_keywords_agree_with_nltk(books, book_words):
    everything = Counter(itertools.chain(*book_words.values()))
    expected = []
    for name, tokens in book_words.items():
        found = []
        for word, uses in Counter(tokens).items():
            totals = (everything[word], len(tokens)), everything.total()
            score = BigramAssocMeasures.likelihood_ratio(uses, *totals)
            is_above = uses / len(tokens) > everything[word] / everything.total()
            if score >= 15.13 and uses >= 5 and is_above and word not in books["stop_list"]:
                found.append((name, word, round(score, 2), uses))
        expected += sorted(found, key=lambda row: (-row[2], row[1]))[:50]
    assert [row[:4] for row in rows(books["tables"]["keywords"])] == expected
    assert len(expected) == 100 and expected[0][1] == "alice"


def test_places_and_context_agree_with_nltk(books, book_words):
    places, context = books["tables"]["places"], books["tables"]["context"]
    for name, tokens in book_words.items():
        index = ConcordanceIndex(tokens)
        assert list(places[places.group == name].place - 1) == index.offsets("queen")
        lines = rows(context[context.group == name])
        for (_, before, word, after), line in zip(
            lines, index.find_concordance("queen"), strict=True
        ):
            assert word.lower() == "queen"
            assert (words(before)[-2:], words(after)[:2]) == (line.left[-2:], line.right[:2])
    assert len(context) > 60


@pytest.mark.parametrize(
    "name, language, top",
    [
        ("udhr/french.txt", "fr", "droit"),
        ("chinese/udhr.txt", "zh", "人人"),
        ("udhr/hindi.txt", "hi", "अधिकार"),
    ],
)
def test_other_languages(name, language, top, capsys):
    names = run(ALL_BUT_SAVE, FILES=DATA / name)
    assert (names["language"], names["wanted"]) == (language, top)
    assert names["charts"].keys() == CHARTS - {"keywords"}
    assert set(names["tables"]["context"]["word"].str.lower()) == {top}
    assert len(names["tables"]["context"]) == names["content_counts"][top]
    cloud = names["charts"]["word-cloud"].axes[0].texts
    boxes = [label.get_window_extent() for label in cloud]
    assert len(cloud) == 80 and not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert capsys.readouterr().err == ""


def test_french_articles_come_off_words_but_stay_inside_phrases():
    write(".", {"a.txt": "Un verre d’eau. L'eau et le verre d'eau, de l'eau pure"})
    tables = run(TABLES, FILES="a.txt", WORD="eau")["tables"]
    assert rows(tables["words"])[0][:2] == ("eau", 4)
    assert rows(tables["phrases"]) == [("verre d'eau", 2)]
    assert len(tables["places"]) == len(tables["context"]) == 4


def test_a_mixed_folder_names_what_it_leaves_out(shared, capsys):
    Path("mixed").mkdir()
    for name in ["fox.docx", "fox.pdf", "fox.epub", "fox.odt", "scan.pdf"]:
        shutil.copy(shared(f"documents/{name}"), "mixed")
    names = run(TABLES, FILES="mixed")
    assert names["counts"] == Counter(4 * words("the quick brown fox jumps over the lazy dog"))
    assert "scan.pdf" in capsys.readouterr().out.splitlines()[0]
    assert names["source"] == "mixed (4 texts, 36 words), with 1 file left out"


SURVEY = [("id", "Answer", "city")]
SURVEY += [(n, "The bus is late, and the bus is full", "Rome") for n in range(30)]
SURVEY += [(n, "The tram is clean, and the tram is quick", "Oslo") for n in range(30)]
SURVEY += [(60, "Fine", "Bern"), (61, "No idea", ""), (62, "", "Riga")]


def write_excel(path, table):
    schemas = "http://schemas.openxmlformats.org"
    main, links = f"{schemas}/spreadsheetml/2006/main", f"{schemas}/officeDocument/2006"
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'
    data = "".join(f"<row>{''.join(map(cell.format, row))}</row>" for row in table)
    link = (
        f'<Relationships xmlns="{schemas}/package/2006/relationships">'
        f'<Relationship Id="r1" Type="{links}/relationships/%s" Target="%s"/></Relationships>'
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", link % ("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link % ("worksheet", "worksheets/s.xml"))
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{main}" xmlns:r="{links}/relationships">'
            '<sheets><sheet name="s" sheetId="1" r:id="r1"/></sheets></workbook>',
        )
        book.writestr(
            "xl/worksheets/s.xml",
            f'<worksheet xmlns="{main}"><sheetData>{data}</sheetData></worksheet>',
        )


def test_a_survey_in_excel_with_a_tiny_group(capsys):
    write_excel("survey.xlsx", SURVEY)
    names = run(ALL_BUT_SAVE, FILES="survey.xlsx", COLUMN="answer", GROUP_BY="city")
    assert rows(names["tables"]["groups"]) == [
        ("(blank)", 2),
        ("Bern", 1),
        ("Oslo", 270),
        ("Rome", 270),
    ]
    assert [found[0][0] for found in names["keywords"].values()] == ["tram", "bus"]
    assert "quick the tram" not in dict(names["ranked"])  # A phrase stays inside its row.
    assert "No word stands out in 2 groups: (blank), Bern" in capsys.readouterr().out
    assert names["charts"].keys() == CHARTS
    for figure in names["charts"].values():
        assert figure.get_supxlabel().startswith("Source: survey.xlsx, column answer (")


def test_json_lines_and_groups_by_folder():
    write("in", {"a/x.jsonl": '{"t": "red fox"}\n{"t": "owl"}', "b/x.txt": "elk", "b/y.txt": "ox"})
    names = run(TABLES, FILES="in", COLUMN="t", GROUP_BY="folder")
    groups = {name: [names["word_of"][n] for n in found] for name, found in names["groups"].items()}
    assert groups == {"a": ["red", "fox", "owl"], "b": ["elk", "ox"]}
    assert list(names["tables"]["files"].file) == ["a/x.jsonl", "b/x.txt", "b/y.txt"]


def test_gutenberg_is_left_out_of_each_book_in_a_file():
    book = (
        "Licence\n*** START OF THE PROJECT GUTENBERG EBOOK {0} ***\n{0}\n"
        "End of Project Gutenberg's {0}\n*** END OF THE PROJECT GUTENBERG EBOOK {0} ***\nDonate\n"
    )
    write(".", {"two.txt": book.format("owl") + book.format("elk"), "essay.txt": "On Gutenberg"})
    names = run(TABLES, FILES=["two.txt", "essay.txt"])
    assert names["counts"] == Counter(["owl", "elk", "on", "gutenberg"])
    assert list(names["tables"]["files"].note.str[:17]) == ["Left out 42 words", ""]
    assert run(TABLES, FILES="two.txt", KEEP_GUTENBERG=True)["counts"].total() == 44


@pytest.mark.parametrize(
    "text, word, sentences",
    [
        ("fox", None, ["at least 200 words", "No phrase", "Keywords need two groups"]),
        ("To be or not to be", None, ["only stop words"]),
        ("The whale dives", "whael", ["“whael” is never used", "nearest words are: whale"]),
        ("The whale dives", "white whale", ["WORD must be one word"]),
    ],
)
def test_too_little_to_draw_gets_a_sentence(text, word, sentences, capsys):
    write(".", {"$a_$b.txt": text})
    run(ALL_BUT_SAVE, FILES="$a_$b.txt", WORD=word, LANGUAGE="en")
    printed = capsys.readouterr().out
    assert all(sentence in printed for sentence in sentences)


def test_500_files_give_charts_of_a_readable_size():
    choose = random.Random(1).choices
    common = words("the of and a whale sea ship")
    write("many", {f"{n}.txt": " ".join(choose(common, k=40) + [f"w{n}"] * 6) for n in range(500)})
    charts = run(ALL_BUT_SAVE, FILES="many")["charts"]
    assert len(charts["keywords"].axes) == 8 and "500 groups" in charts["keywords"].get_supxlabel()
    shown = [
        int(label.get_text().split(".")[0]) for label in charts["places"].axes[0].get_yticklabels()
    ]
    assert len(shown) == 25 and shown == sorted(shown)


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"FILES": "surevy.csv"}, "survey.csv"),
        ({"COLUMN": None}, "COLUMN"),
        ({"COLUMN": "anwser"}, "Answer"),
        ({"GROUP_BY": "cty"}, "city"),
        ({"LANGUAGE": "xx"}, "fr"),
        ({"FILES": "old.txt", "GROUP_BY": "city"}, "GROUP_BY"),
    ],
)
def test_a_wrong_setting_is_explained_and_no_earlier_text_is_shown(settings, message, capsys):
    write(".", {"old.txt": "old words", "survey.csv": "id,Answer,city\n1,the red fox,Rome\n"})
    names = run(TABLES, FILES="old.txt")
    capsys.readouterr()
    with pytest.raises(names["Stop"]) as stopped:
        run(TABLES[1:], names, **{"FILES": "survey.csv", "COLUMN": "Answer"} | settings)
    assert message in str(stopped.value) + capsys.readouterr().out
    for cell in CELLS[CELLS.index(TABLES[2]) + 1 :]:
        with pytest.raises(names["Stop"], match="A cell above has failed"):
            exec(cell.source, names)


def test_running_the_reading_cell_again_leaves_no_table_with_the_old_numbers():
    write(".", {"a.txt": "red fox"})
    names = run(TABLES, FILES="a.txt")
    with pytest.raises(names["Stop"], match="has not run"):
        run([TABLES[1], TABLES[-1]], names)


def test_saving_overwrites_nothing_and_is_never_read_as_input(tmp_path):
    write(".", {"words.csv": "t,g\n=1+1 café,=x\ncafé -2,=x\n"})
    first = run(CELLS[1:], FILES=".", COLUMN="t", GROUP_BY="g", WORD="café")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    saved = {path.name for path in Path("_charts/run-1").iterdir()}
    assert saved >= {"words.csv", "context.csv", "places.png", "places.svg", "word-cloud.svg"}
    with open("_charts/run-1/context.csv", encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1:] == [
            ["'=x", "'=1+1 ", "café", ""],
            ["'=x", "", "café", "' -2"],
        ]
    for files in ".", "*":
        assert run([*TABLES, CELLS[-1]], FILES=files, COLUMN="t")["counts"] == first["counts"]
    assert sorted(path.name for path in Path("_charts").iterdir()) == ["run-1", "run-2", "run-3"]
    assert all(path.read_bytes() == content for path, content in before.items())


def test_files_from_distant_folders_get_short_names():
    write(".", {"home/me/essays/a.txt": "fox", "course/data/books/b.txt": "owl"})
    names = run(TABLES, FILES=["home/me/essays/a.txt", "course/data/books/b.txt"])
    assert set(names["groups"]) == {"essays/a.txt", "books/b.txt"}
    write(".", {"uk/2020/a.txt": "fox", "us/2020/b.txt": "owl"})
    names = run(TABLES, FILES=["uk", "us"], GROUP_BY="folder")
    assert set(names["groups"]) == {"uk/2020", "us/2020"}


def test_captions_are_true_of_many_groups_and_an_unread_table():
    texts = {f"{n}.txt": "owl 1865" if n else "fox" for n in range(30)}
    write("in", texts | {"table.csv": "a,b\n1,2\n"})
    names = run(ALL_BUT_SAVE, FILES="in", WORD="fox", MORE_STOP_WORDS=[1865])
    figure = names["charts"]["places"]
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == ["0.txt (1)"]
    assert "Only the groups that use it" in figure.get_supxlabel()
    assert "column" not in figure.get_supxlabel()
    assert "1865" not in names["content_words"]

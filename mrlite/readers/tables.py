"""The rules for tables: find the separator and the header, and refuse a broken row."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import chain, islice
from statistics import median_high

from mrlite.common.libraries import library
from mrlite.errors import InputError
from mrlite.readers.documents import unpack
from mrlite.readers.files import EXCEL, nearest, note, suffix_of
from mrlite.readers.pieces import MAX_LINE, SPLIT_SIZE, Piece, pieces

Column = str | int  # A name, or a number that counts from 1.
Cells = list[str]
NUMBER = re.compile(r"[-+]?\d[\d.,:/-]*")
ADVICE = (
    "Give the header's line, from 1, as header=N (--header N), or use header=False (--no-header)."
)


def matches(names: Sequence[str], column: Column) -> list[int]:
    """Find a column by its name in any letter case, or else by its number.

    >>> matches(["id", "Text"], "text"), matches(["id", "Text"], 1)
    ([1], [0])
    """
    wanted = column.strip().casefold() if isinstance(column, str) else None
    named = [index for index, name in enumerate(names) if name.strip().casefold() == wanted]
    return named or [index for index in range(len(names)) if str(index + 1) == str(column)]


def no_column(names: Sequence[str], column: Column) -> str:
    listed = ", ".join(map(repr, names)) or "none"
    return f"no column {column!r}. The columns are: {listed}.{nearest(str(column), names)}"


def parse(
    blocks: Iterable[bytes], separator: str, strict: bool = False, spaced: bool = False
) -> Iterator[tuple[int, Cells]]:
    """Yield each row, with the number of its last line."""
    lines = chain.from_iterable(StringIO(block.decode(), newline="") for block in blocks)
    reader = csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=spaced)
    while True:
        usual = csv.field_size_limit(MAX_LINE)  # All of Python shares this limit, so put it back.
        try:
            row = next(reader, None)
        finally:
            csv.field_size_limit(usual)
        if row is None:
            return
        yield reader.line_num, row


def sample(start: bytes, separator: str) -> dict[int, Cells]:
    """Return the first 100 rows that are not empty, each under the number of its last line."""
    rows = ((end, row) for end, row in parse([start], separator) if "".join(row).strip())
    return dict(islice(rows, 100))


def find_separator(start: bytes) -> str:
    r"""Choose the separator that cuts the largest share of rows into the same number of cells.

    >>> find_separator(b"id,tags\n1,a;b;c\n2,c;d;e")
    ','
    """
    agreeing = {}
    for separator in "\t;,|":
        rows = sample(start, separator).values()
        widths = Counter(len(row) for row in rows if len(row) > 1)
        agreeing[separator] = max(widths.values()) / len(rows) if widths else 0
    return max(agreeing, key=agreeing.__getitem__)


def find_header(rows: dict[int, Cells]) -> int:
    """Return the line of the first row that is not a title, which fills half the cells at most.

    >>> find_header({1: ["My notes", ""], 2: ["id", "text"], 3: ["1", "fox"]})
    2
    """
    # A cell that starts with a space is the rest of a sentence, as in "Good, really good".
    filled = {end: sum(bool(cell[:1].strip()) for cell in row) for end, row in rows.items()}
    usual = median_high(filled.values())
    header = next(end for end in rows if filled[end] > usual / 2 or usual < 2)
    if header - 1 in rows and any(map(NUMBER.fullmatch, rows[header])):
        return min(rows)  # This row is data, so the "title" above it is a header with few names.
    return header


def sheet_as_csv(path: str, data: bytes) -> str:
    calamine = library("python_calamine", "Reading a spreadsheet", "python-calamine")
    book = calamine.load_workbook(BytesIO(data))
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    sheets = [sheet for sheet in sheets if sheet.height]
    for sheet in sheets[1:]:
        note(f"{path}: passed over the sheet {sheet.name!r}. To read it, make it the first sheet.")
    text = StringIO()
    for row in sheets[0].to_python(skip_empty_area=False) if sheets else []:
        # Excel stores the number 7 as 7.0.
        csv.writer(text).writerow(f"{cell:.15g}" if type(cell) is float else cell for cell in row)
    return text.getvalue()


@dataclass
class Table:
    """An open table. `blocks` is the UTF-8 below the line `line`, and can be read once."""

    path: str
    names: Cells
    separator: str
    spaced: bool  # Is there a space after each separator, as in "id, text"?
    line: int
    blocks: Iterator[bytes]

    def index(self, column: Column) -> int:
        found = matches(self.names, column)
        if not found:
            raise InputError(f"{self.path}: there is {no_column(self.names, column)} {ADVICE}")
        if len(found) > 1:
            raise InputError(f"{self.path}: two columns are named {column!r}. Rename one of them.")
        return found[0]

    def rows(self) -> Iterator[Cells]:
        width, done = len(self.names), 0
        parsed = parse(self.blocks, self.separator, strict=True, spaced=self.spaced)
        try:
            for end, row in parsed:
                if self.separator == "\t" and end > done + 1 and hides_rows(row):
                    raise csv.Error("a quote in it takes in the rows below")
                if row and (row[0].strip() or "".join(row).strip()):
                    if len(row) != width and (len(row) < width or "".join(row[width:]).strip()):
                        raise csv.Error(f"it has {len(row)} cells, and the header has {width}")
                    yield row
                done = end
        except csv.Error as error:
            raise InputError(
                f"{self.path}: the row on line {self.line + done + 1} is broken: {error}. Check "
                "its quotes, or set separator= (--separator) or header= (--header)."
            ) from None


def hides_rows(row: Cells) -> bool:
    """Is each line of this row a whole row by itself? Many TSV files use quotes only as text."""
    lines = re.split(r"\r\n|\r|\n", "\t".join(row))
    return all(line.count("\t") == len(row) - 1 for line in lines)


def open_table(
    path: str, encoding: str, separator: str | None, header: int, columns: Sequence[Column] = ()
) -> Table:
    """Read the top of a table. `header` is True to find the header, False for none, or its line."""
    blocks: Iterator[bytes] = map(Piece.utf8, pieces([path], encoding, SPLIT_SIZE))
    if suffix_of(path) in EXCEL:
        blocks = iter([unpack(path, sheet_as_csv).encode()])
    start = next(blocks, b"")
    top = start[: 2**18].decode(errors="ignore").encode()  # Do not end inside a character.
    if separator in ("tab", r"\t") or (not separator and suffix_of(path) == ".tsv"):
        separator = "\t"
    separator = "," if suffix_of(path) in EXCEL else separator or find_separator(top)
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"separator must be one character, like ';' or 'tab', not {separator!r}.")
    rows = sample(top, separator)
    if not rows:
        raise InputError(f"{path}: the file is empty, or has only blank rows.")
    if header is True:
        line = checked_header(path, rows, columns)
    elif header is False or header in rows:
        line = int(header)
    else:
        raise InputError(f"{path}: line {header!r} is not one of its first rows. {ADVICE}")
    cells = rows[line] if line else [""] * len(rows[min(rows)])
    names = [cell.strip() or f"column {number}" for number, cell in enumerate(cells, 1)]
    for end in [end for end in rows if end > line][:2]:
        if line and rows[end][0].startswith('{"ImportId"'):
            line = end  # A Qualtrics survey has two more rows of header: questions, and these ids.
    spaced = any(cell.startswith(" ") for cell in cells)
    below = start[sum(map(len, top.splitlines(keepends=True)[:line])) :]
    if len(names) == 1:
        separator = "\0"  # No text holds this, so the rows stay whole.
    return Table(path, names, separator, spaced, line, chain([below], blocks))


def checked_header(path: str, rows: dict[int, Cells], columns: Sequence[Column]) -> int:
    """Return the header's line. Unless it names a wanted column, speak up if it could be data."""
    line = find_header(rows)
    by_name = [column for column in columns if not str(column).isdigit()]
    below_a_title = [end for end in list(rows)[1:2] if end - 1 not in rows]
    for end in [line, *below_a_title]:
        if any(matches(rows[end], column) for column in by_name):
            return end
    names = [cell.strip() for cell in rows[line]]
    if NUMBER.fullmatch(names[0]):
        raise InputError(f"{path}: line {line} starts with a number, so it may be data. {ADVICE}")
    if len(by_name) < len(columns) or line - 1 in rows or any(map(NUMBER.fullmatch, names)):
        note(f"{path}: took line {line} as the header: {names!s:.80}. Is that wrong? {ADVICE}")
    return line

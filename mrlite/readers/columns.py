"""Get the text in chosen columns of a table or of JSON lines, as blocks of UTF-8."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from mrlite.errors import InputError
from mrlite.readers.files import JSON_LINES, TABLES, suffix_of
from mrlite.readers.jsonl import read_jsonl
from mrlite.readers.pieces import MAX_LINE, SPLIT_SIZE
from mrlite.readers.tables import Column, Table, matches, no_column, open_table

QUOTE, NEWLINE, RETURN = b'"\n\r'


def is_table(path: str) -> bool:
    return suffix_of(path) in TABLES


def column_names(path: str, encoding: str = "utf-8") -> list[str]:
    if suffix_of(path) in JSON_LINES:
        records = (value for value in read_jsonl(path, encoding=encoding) if type(value) is dict)
        return list(next(records, {}))
    return open_table(path, encoding, None, True).names


def column_blocks(
    path: str,
    columns: Sequence[Column],
    encoding: str = "utf-8",
    separator: str | None = None,
    header: int = True,
) -> Iterator[bytes]:
    """Yield the cells of these columns, with white space between them."""
    if suffix_of(path) in JSON_LINES:
        rows = json_rows(path, columns, encoding)
        cells = (json_text(value) for row in rows for value in row.values() if value is not None)
    else:
        table = open_table(path, encoding, separator, header, columns)
        indexes = sorted({table.index(column) for column in columns})
        yield from regular_blocks(table, indexes)
        cells = (row[index] for row in table.rows() for index in indexes)
    while batch := list(islice(cells, 100)):
        yield "\n".join([*batch, ""]).encode(errors="replace")  # JSON can hold half of an emoji.


def json_rows(path: str, columns: Sequence[Column], encoding: str) -> Iterator[dict[str, object]]:
    """Yield each line as a dict, with None for the values in other columns."""
    chosen: dict[str, bool] = {}  # Lines may differ in their keys, so gather them as they come.
    for record in read_jsonl(path, encoding=encoding):
        if not isinstance(record, dict):
            raise InputError(f"{path}: a line has no columns. {record!r:.40} is not {{...}}.")
        for key in record:
            if key not in chosen:
                chosen[key] = any(len(chosen) in matches([*chosen, key], one) for one in columns)
        yield {key: value if chosen[key] else None for key, value in record.items()}
    for column in columns:
        if not matches(list(chosen), column):
            raise InputError(f"{path}: there is {no_column(list(chosen), column)}")


def json_text(value: object) -> str:
    """Return the text in a JSON value, without its keys.

    >>> json_text({"tags": ["red", "fox"], "stars": 5})
    'red fox 5'
    """
    if isinstance(value, dict | list):
        return " ".join(map(json_text, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value).replace("\0", " ")


def regular_blocks(table: Table, indexes: list[int]) -> Iterator[bytes]:
    """A short cut for large tables. It takes blocks for as long as all their rows are regular.

    Whatever it leaves in the table, `Table.rows` reads, and that alone judges a broken row.
    """
    rest = b""
    for block in table.blocks:
        rest += block
        worthwhile = SPLIT_SIZE // 2 < len(rest) < MAX_LINE and table.separator.isascii()
        if not (worthwhile and (found := cut_columns(rest, table, indexes))):
            break
        cells, lines, rest = found
        table.line += lines
        yield cells
    table.blocks = chain([rest], table.blocks)


def cut_columns(data: bytes, table: Table, indexes: list[int]) -> tuple[bytes, int, bytes] | None:
    """Return the wanted cells, how many lines they took, and the start of an unfinished row."""
    import numpy as np

    separator, width = ord(table.separator), len(table.names)
    text = np.frombuffer(data, np.uint8)
    places = np.flatnonzero((text == separator) | (text == NEWLINE) | (text == QUOTE))
    marks = text[places]
    is_quote = marks == QUOTE
    quoted = np.logical_xor.accumulate(is_quote)  # True after an odd number of quotes.
    ends = places.compress(~(quoted | is_quote))  # Each cell ends at one of these places.
    ends = ends[: len(ends) // width * width].reshape(-1, width)
    quotes = places.compress(is_quote)
    opening, closing = quotes[0::2], quotes[1::2]
    before, after = text[opening[opening > 0] - 1], text.take(closing + 1, mode="clip")
    regular = (
        len(ends) > 0
        and (text[ends] == [separator] * (width - 1) + [NEWLINE]).all()
        and np.isin(np.append(before, after), [separator, NEWLINE, RETURN, QUOTE]).all()
        and (RETURN not in data or (text[1:][text[:-1] == RETURN] == NEWLINE).all())
        and not (table.separator == "\t" and (quoted & (marks == NEWLINE)).any())
    )
    if not regular:
        return None
    wanted = np.zeros(ends.shape, bool)
    wanted[:, indexes] = True
    keep = np.repeat(wanted.ravel(), np.diff(ends.ravel(), prepend=-1))  # One for each byte.
    cells = text[: len(keep)].copy()
    cells[ends] = NEWLINE
    dropped = np.append(opening, closing[after != QUOTE])  # Of "", which means ", keep one.
    keep[dropped[dropped < len(keep)]] = False
    lines = np.count_nonzero((marks == NEWLINE) & (places < len(keep)))
    return cells[keep].tobytes(), int(lines), data[len(keep) :]

"""Count chunks of bytes with NumPy, by reading every 8 bytes as one number."""

from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from mrlite.text.hashtable import Integers, Table, add_up, count_rows

WIDTHS = (1, 2, 4)  # A chunk takes this many numbers. One of over 32 bytes stays as it is.
MANY = 500_000  # Tables are added up when they have gained this many chunks, and have doubled.
MASKS = (255 * np.tri(33, 32, -1, np.uint8)).view(np.int64)  # Row n keeps the first n bytes.
HEBREW = b"\xd7\xef"  # The first bytes of its letters. No other script has a " inside a word.
# `words` has less to do for some signs than for others, so chunks are grouped by their hardest:
# 0 for none, 1 for a plain sign, 2 for a joint, 3 for a sign of an address, 4 outside ASCII.
KINDS = np.array([0 if chr(byte).isalnum() or byte == 0 else 1 for byte in range(256)], np.uint8)
KINDS[list(b"',.")], KINDS[list(b"/@")], KINDS[128:] = 2, 3, 4


def find_chunks(text: bytes, trim: bool) -> tuple[Integers, Integers]:
    """Return where each chunk starts, and its length. Signs at its ends can be trimmed off.

    >>> find_chunks(b" to (be), ", True)
    (array([1, 5]), array([2, 2]))
    """
    codes = np.frombuffer(text, np.uint8)
    inside, not_sign = codes != ord(" "), codes > ord(".")
    for _ in range(2 if trim else 0):  # A sign stays only if the chunk goes on at both its sides.
        inside[1:-1] &= not_sign[1:-1] | (inside[:-2] & inside[2:])
    edges = np.flatnonzero(inside[1:] != inside[:-1])
    return edges[0::2] + 1, edges[1::2] - edges[0::2]


def as_rows(text: bytes, starts: Integers, lengths: Integers, width: int) -> Integers:
    """Read the chunks at these places as rows of numbers. Here, "a" is the number 97.

    >>> as_rows(b"a b a        ", np.array([0, 2, 4]), np.array([1, 1, 1]), 1).tolist()
    [[97], [98], [97]]
    """
    size = 8 * width
    windows = np.ndarray(len(text) - size, f"S{size}", text, strides=1)  # One starts at each byte.
    rows: Integers = windows[starts].view(np.int64).reshape(-1, width)
    rows &= MASKS[:, :width].take(lengths, axis=0, mode="clip")
    return rows


def count_block(block: bytes, table: bytes, by_rule: bool) -> tuple[list[Table], Counter[bytes]]:
    """Return a table for each width, and the counts of the longer chunks."""
    if by_rule and not any(start in block for start in HEBREW):
        table = table.replace(b'"', b" ")
    text = b"".join([b" ", block.translate(table), b" " * 40])
    starts, lengths = find_chunks(text, trim=by_rule)
    tables = []
    for width in WIDTHS:
        longer = np.flatnonzero(lengths > 8 * width)
        later = starts[longer], lengths[longer]
        lengths[longer] = 0  # Counting them as empty is quicker than taking them out.
        tables.append(count_rows(as_rows(text, starts, lengths, width)))
        starts, lengths = later
    return tables, Counter([text[at : at + n] for at, n in zip(starts.tolist(), lengths.tolist())])


def spelled(tables: list[Table]) -> list[tuple[NDArray[np.bytes_], Integers]]:
    """Turn the numbers back into chunks of each kind. Being nearly in order helps the last sort."""
    rows, counts = add_up(tables)
    order = np.argsort(rows[:, 0].byteswap())
    order = order[rows[order, 0] != 0]  # Leave out the empty chunk.
    rows, counts = rows.take(order, axis=0), counts[order]
    chunks = rows.view(f"S{8 * rows.shape[1]}").ravel()
    kinds = KINDS.take(rows.view(np.uint8).T).max(axis=0)
    return [(chunks[kinds == kind], counts[kinds == kind]) for kind in range(5)]


def count_as_numbers(
    blocks: Iterator[bytes], table: bytes, by_rule: bool, threads: int
) -> Iterator[tuple[list[bytes], list[int]]]:
    """Yield batches of chunks, with their counts. NumPy lets all the threads work at once."""
    np.empty(30_000_000, np.uint8)  # Once it has freed this, Linux reuses the memory of our arrays.
    piles: list[list[Table]] = [[] for _ in WIDTHS]
    with ThreadPoolExecutor(threads) as pool:
        jobs = (pool.submit(count_block, block, table, by_rule) for block in blocks)
        running = deque(islice(jobs, 2 * threads))  # Read only a few blocks ahead.
        while running:
            tables, longer = running.popleft().result()
            running.extend(islice(jobs, 1))
            yield list(longer), list(longer.values())
            for pile, new in zip(piles, tables):
                pile.append(new)
                if sum(len(counts) for _, counts in pile) > 2 * len(pile[0][1]) + MANY:
                    pile[:] = [add_up(pile)]
        for chunks, counts in chain.from_iterable(pool.map(spelled, piles[::-1])):  # small first
            yield chunks.tolist(), counts.tolist()

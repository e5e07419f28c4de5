"""Fit any text into a label, for charts and traces."""

from wcwidth import width  # in columns: "né" takes 2, and "统计" 4

HARMLESS = "\u00a0\u3000\u200c\u200d"  # spaces and joiners that ordinary writing uses


def shorten(text: str, room: int) -> str:
    r"""One line of at most `room` columns, with invisible characters spelled out.

    >>> print(shorten("to\tbe or not to be", 10))
    to\tbe or…
    """
    start = text[: 4 * room + 4]
    shown = "".join(c if c.isprintable() or c in HARMLESS else repr(c)[1:-1] for c in start)
    if start == text and width(shown) <= room:
        return shown
    while shown and width(shown) >= room:
        shown = shown[:-1]
    return shown.rstrip("…") + "…"


def some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

"""Cut scripts that are written without spaces, with the help of a dictionary."""

import re
from functools import cache

from mrlite.common.libraries import library
from mrlite.text.spelling import compiled

# Thai, Lao, Burmese, Khmer and Japanese kana; then Chinese characters.
FOR_ICU = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff"
HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
CHARACTER_SETS = ("shift_jis", "gb2312", "big5")  # Japanese; simplified and traditional Chinese.
UNSPACED = f"([{FOR_ICU}{HAN}、]+)"
loaded = cache(library)  # A text has many stretches, and even a repeated import takes time.


@cache
def not_chinese() -> re.Pattern[str]:
    """Match the other scripts, and the characters that only Japanese uses, such as 経."""
    han = "".join(map(chr, range(0x4E00, 0xA000)))
    japanese, *chinese = (han.encode(name, "ignore").decode(name) for name in CHARACTER_SETS)
    return re.compile(f"[{FOR_ICU}{''.join(set(japanese).difference(*chinese))}]")


def add_spaces(text: str) -> str:
    """Put spaces between the words of Chinese, Japanese, Thai, Lao, Khmer and Burmese.

    >>> add_spaces("我们喜欢统计").split()
    ['我们', '喜欢', '统计']
    """
    if not compiled("[^\0-\u0dff]").search(text):  # This is much quicker than UNSPACED.
        return text
    parts, chinese = compiled(UNSPACED).split(text), []
    for place in range(1, len(parts), 2):  # Every second part is a stretch with no spaces.
        if not_chinese().search(parts[place]):
            icu = loaded("icu4py.breakers", "Cutting Japanese or Thai", "icu4py")
            parts[place] = " ".join(icu.WordBreaker(parts[place], "ja"))
        else:
            chinese.append(place)
    if chinese:  # Other threads can work during one long call, but not during many short ones.
        pieces = loaded("rjieba", "Cutting Chinese").cut("\n".join([parts[n] for n in chinese]))
        for place, line in zip(chinese, " ".join(pieces).split("\n"), strict=True):
            parts[place] = line
    return " ".join(parts).replace("、", " ")

"""Give one spelling to words that a reader sees as the same, such as "Oﬃce" and "office"."""

import re
from functools import cache
from unicodedata import category, normalize

compiled = cache(re.compile)  # A large pattern is slow to compile, and ASCII text needs none.
UNUSUAL = "([^\0-_a-~ß-öø-ÿа-я一-鿕])"  # The other characters are plain already.
# Ligatures, and wide, narrow, bold or joined-up shapes.
VARIANT = "[ĳŀſµ₀-₉\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc０-９ａ-ｚ．ｦ-ￜ𝐀-𝟿]"
UNSEEN = "[\u0640\u0338\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # These only change a shape.
SIGNS = dict.fromkeys("`´‘’‛′ʻʼ＇׳", "'") | {"ς": "σ", "\u202f": "\xa0", "\u200b": " "}
# Each of these fixes depends on a sign's neighbours, and is tried only if the sign is there.
FIXES = [
    ("\u0307", "(?<=i)\u0307", ""),  # "İ".lower() is an i with a second dot.
    ("·", "(?<!l)·|·(?!l)", " "),  # Catalan writes "col·lecció".
    ('"', '"(?<=[א-ת]")(?=[א-ת])', "״"),  # Hebrew writes "צה״ל".
    ("״", "(?<![א-ת])״|״(?![א-ת])", " "),
    ("\xa0", r"\xa0(?<=\d\xa0)(?=\d{3}(?!\d))", ""),  # French writes "10 000".
    ("\xa0", "\xa0", " "),
    ("σ", r"σ(?<=[^\0-\x7f]σ)(?![^\W_])", "ς"),  # Greek has another s for the end of a word.
]


@cache
def plain_form(character: str) -> str:
    """Return what one character counts as. Outside ASCII, a sign that parts words is a space.

    >>> [plain_form(character) for character in "Éﬃ’—"]
    ['é', 'ffi', "'", ' ']
    """
    if re.match(VARIANT, character) and (parts := normalize("NFKC", character)) != character:
        return "".join(map(plain_form, parts))
    if character in SIGNS:
        return SIGNS[character]
    if re.match(UNSEEN, character) or category(character) == "Cf":  # Cf: soft hyphen, joiners
        return ""
    in_words = category(character)[0] in "LNM"  # letters, numbers and marks
    return character.lower() if in_words or character.isascii() or character in "·״、\xa0" else " "


def respell(text: str) -> str:
    """Return the text in lower case, and in its plain spelling.

    >>> respell("«İstanbul’s Oﬃce»")
    " istanbul's office "
    """
    parts: list[str] = compiled(UNUSUAL).split(text.lower())
    if len(parts) == 1:  # Most lines of French, German or Russian need nothing more.
        return parts[0]
    parts[1::2] = map(plain_form, parts[1::2])
    text = "".join(parts)
    for sign, pattern, replacement in FIXES:
        if sign in text:
            text = re.sub(pattern, replacement, text)
    return normalize("NFC", text)

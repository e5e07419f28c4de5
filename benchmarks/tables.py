"""The tables of the notebook "Chart your texts", from its own cells and from NLTK."""

import json
import re
from collections import Counter
from contextlib import redirect_stdout
from functools import cache
from heapq import nsmallest
from itertools import chain
from pathlib import Path
from typing import Any

from mrlite import COURSE, words
from mrlite.text.stopwords import stop_words

WORD = "water"
PUNCTUATION = re.compile(r"""--|[—…，。、；：！？]|,(?!\d)|^["“«(\[]|[.;:!?)\]"”»।]['’]?$""")
TITLE = re.compile(r"\b(Mrs?|Ms|Dr|St|Mme|[A-HJ-Z])\.$")


@cache
def cut(chunk: str) -> list[str]:
    """The notebook's rule: a chunk's words, with "" where punctuation ends a phrase."""
    found = words(chunk)
    if chunk.isalnum() or not PUNCTUATION.search(chunk) or TITLE.search(chunk):
        return found
    marked = [token for part in PUNCTUATION.split(chunk) for token in ["", *words(part)]]
    return marked[1:] if list(filter(None, marked)) == found else found


def mrlite(folder: str) -> dict[str, Any]:
    cells = json.loads((COURSE / "chart-your-texts.ipynb").read_bytes())["cells"]
    names: dict[str, Any] = {"__name__": "notebook"}
    with redirect_stdout(None):
        for cell in cells:
            if {"settings", "tables"} & set(tags := cell["metadata"].get("tags", [])):
                exec("".join(cell["source"]), names)
            if "settings" in tags:
                names.update(FILES=folder, WORD=WORD)

    def rows(table: str, *columns: str) -> list[Any]:
        return sorted(names["tables"][table][list(columns)].itertuples(index=False, name=None))

    return {
        "words": rows("words", "word", "count"),
        "phrases": rows("phrases", "phrase", "count"),
        "keywords": rows("keywords", "group", "word", "count"),
        "places": rows("places", "group", "place"),
        "context": len(names["tables"]["context"]),
    }


def nltk(folder: str) -> dict[str, Any]:
    """NLTK gets the notebook's own quick way to find words, and Counter, which beats FreqDist."""
    from nltk import ConcordanceIndex, ngrams
    from nltk.metrics import BigramAssocMeasures

    stop = stop_words("en") | {""}
    marked = {
        file.name: list(chain.from_iterable(map(cut, file.read_text("utf-8").split())))
        for file in sorted(Path(folder).iterdir())
    }
    texts = {name: list(filter(None, tokens)) for name, tokens in marked.items()}
    counts = Counter(chain.from_iterable(texts.values()))
    total, phrases = counts.total(), Counter[tuple[str, ...]]()
    keywords, places, context = [], [], []
    for name, tokens in texts.items():
        grams = chain(ngrams(marked[name], 2), ngrams(marked[name], 3))
        phrases.update(g for g in grams if g[0] not in stop and g[-1] not in stop and g[1])
        scores = {
            (name, word, uses): BigramAssocMeasures.likelihood_ratio(
                uses, (counts[word], len(tokens)), total
            )
            for word, uses in Counter(tokens).items()
            if uses >= 5 and word not in stop and uses / len(tokens) > counts[word] / total
        }
        best = nsmallest(50, scores, key=lambda row: (-scores[row], row))
        keywords += [row for row in best if scores[row] >= 15.13]
        index = ConcordanceIndex(tokens)
        places += [(name, place + 1) for place in index.offsets(WORD)]
        context += index.find_concordance(WORD)
    repeated = ((" ".join(gram), uses) for gram, uses in phrases.items() if uses > 1)
    return {
        "words": sorted(counts.items()),
        "phrases": sorted(nsmallest(1000, repeated, key=lambda pair: (-pair[1], pair[0]))),
        "keywords": sorted(keywords),
        "places": sorted(places),
        "context": len(context),
    }

"""Topic segments from the transcript alone: cut where the vocabulary changes most (TextTiling)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from minutebench.systems.fusion.cleaning import Statement
from minutebench.text.stopwords import STOPWORDS
from minutebench.text.tokens import words

_FEWEST_STATEMENTS = 4


def segment(statements: Sequence[Statement], count: int) -> list[range]:
    """Split the statements into at most `count` runs."""
    size = len(statements)
    shortest = max(_FEWEST_STATEMENTS, size // (2 * count))
    terms = [[w for w in words(s.text, "en") if w not in STOPWORDS] for s in statements]
    if size < 2 * shortest or not any(terms):
        return [range(size)]
    vectors = TfidfVectorizer(analyzer=list).fit_transform(terms)

    def cohesion(cut: int) -> float:
        window = 2 * shortest
        before = np.ravel(vectors[max(cut - window, 0) : cut].sum(axis=0))
        after = np.ravel(vectors[cut : cut + window].sum(axis=0))
        return float(before @ after / (np.linalg.norm(before) * np.linalg.norm(after) or 1))

    cuts = [0, size]
    for cut in sorted(range(shortest, size - shortest + 1), key=cohesion):
        if len(cuts) <= count and all(abs(cut - other) >= shortest for other in cuts):
            cuts.append(cut)
    return [range(*ends) for ends in pairwise(sorted(cuts))]

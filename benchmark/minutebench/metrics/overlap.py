"""What each type of ROUGE counts, over a batch of pairs held as arrays of integer tokens."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from minutebench.metrics.union_lcs import PackedReference
from minutebench.text.tokens import sentences, stems, words

Integers = NDArray[np.int64]


class Overlap(NamedTuple):
    shared: Integers
    in_output: Integers
    in_reference: Integers


class Pairs:
    """(output, reference) pairs. Each distinct text is split once, each word stemmed once."""

    def __init__(self, pairs: Sequence[tuple[str, str]], language: str, *, by_sentence: bool):
        text_ids: dict[str, int] = defaultdict(count().__next__)
        self.sides = np.array([text_ids[text] for pair in pairs for text in pair])
        word_ids: dict[str, int] = defaultdict(count().__next__)
        flat = array("q")
        self.bounds: list[list[int]] = []
        for text in text_ids:
            self.bounds.append(bounds := [len(flat)])
            for part in sentences(text, language) if by_sentence else (text,):
                flat.fromlist(list(map(word_ids.__getitem__, words(part, language))))
                bounds.append(len(flat))
        stem_ids: dict[str, int] = defaultdict(count().__next__)
        stem_of = np.fromiter(map(stem_ids.__getitem__, stems(word_ids, language)), np.int64)
        self.vocabulary = len(stem_ids) + 1
        self.tokens = stem_of[np.asarray(flat)]
        self.starts = np.array([bounds[0] for bounds in self.bounds])[self.sides]
        self.lengths = np.array([bounds[-1] for bounds in self.bounds])[self.sides] - self.starts

    @cached_property
    def stream(self) -> tuple[Integers, Integers]:
        """Every pair's tokens end to end, and their sides: 2i and 2i + 1 belong to pair i."""
        shifts = self.starts - (np.cumsum(self.lengths) - self.lengths)
        side = np.repeat(np.arange(len(self.sides)), self.lengths)
        return self.tokens[shifts[side] + np.arange(len(side))], side

    @cached_property
    def string(self) -> str:
        """The tokens as one character each, which is what RapidFuzz is fastest on."""
        return str(self.tokens.astype("<u4").tobytes(), "utf-32-le", "surrogatepass")

    def text_ids(self) -> list[list[int]]:
        ids: list[list[int]] = self.sides.reshape(-1, 2).tolist()
        return ids

    def overlap(self, shared: Sequence[int]) -> Overlap:
        return Overlap(np.array(shared), self.lengths[::2], self.lengths[1::2])


def unigrams(pairs: Pairs) -> Overlap:
    return _clipped(*pairs.stream, len(pairs.sides), pairs.vocabulary)


def skip_bigrams(pairs: Pairs, gaps: Sequence[int]) -> Overlap:
    """Count ordered pairs of words, for each given number of words between them."""
    tokens, side = pairs.stream
    grams, sides = [], []
    for gap in gaps:
        first, second = slice(None, -gap - 1), slice(gap + 1, None)
        within = side[first] == side[second]
        grams.append((tokens[first] * pairs.vocabulary + tokens[second])[within])
        sides.append(side[first][within])
    return _clipped(np.hstack(grams), np.hstack(sides), len(pairs.sides), pairs.vocabulary**2)


def su4(pairs: Pairs) -> Overlap:
    tokens, side = pairs.stream
    # ROUGE-1.5.5 leaves the last word out of the unigrams, and published SU4 figures include that.
    not_last = np.flatnonzero(side[:-1] == side[1:])
    singles = _clipped(tokens[not_last], side[not_last], len(pairs.sides), pairs.vocabulary)
    return Overlap(*np.add(singles, skip_bigrams(pairs, gaps=range(5))))


def longest_subsequence(pairs: Pairs) -> Overlap:
    texts = [pairs.string[bounds[0] : bounds[-1]] for bounds in pairs.bounds]
    return pairs.overlap([LCSseq.similarity(texts[a], texts[b]) for a, b in pairs.text_ids()])


def union_subsequence(pairs: Pairs) -> Overlap:
    texts = [[pairs.string[a:b] for a, b in pairwise(bounds)] for bounds in pairs.bounds]
    packed = {text: PackedReference(texts[text]) for text in set(pairs.sides[1::2].tolist())}
    return pairs.overlap([packed[b].hits(texts[a]) for a, b in pairs.text_ids()])


def _clipped(grams: Integers, side: Integers, sides: int, gram_range: int) -> Overlap:
    """Count each pair's shared grams, each as often as the side that has fewer of it."""
    bits = gram_range.bit_length() + 1
    # Sorted by (pair, gram, side), a shared gram is two neighbouring runs that differ in one bit.
    keys = (side >> 1 << bits) | (grams << 1) | (side & 1)
    keys.sort()
    last_in_output = np.flatnonzero(keys[:-1] ^ keys[1:] == 1)
    shared_keys = keys[last_in_output]
    in_output = last_in_output + 1 - keys.searchsorted(shared_keys)
    in_reference = keys.searchsorted(shared_keys + 2) - last_in_output - 1
    shared = np.bincount(shared_keys >> bits, np.minimum(in_output, in_reference), sides // 2)
    totals = np.bincount(side, minlength=sides)
    return Overlap(shared.astype(np.int64), totals[::2], totals[1::2])

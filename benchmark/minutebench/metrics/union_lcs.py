"""ROUGE-Lsum's union of longest common subsequences, bit-parallel.

All of a reference's sentences lie in one integer, a bit per word with a guard bit before each
sentence, so one addition fills a column of every sentence's LCS table (Hyyrö, 2004). Tracing back
runs the other way, on the mirrored bits, and breaks ties as `rouge-score` does.
"""

from collections import Counter
from collections.abc import Sequence

_MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class PackedReference:
    """A reference whose sentences are strings of one character per token."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.size = (sum(map(len, sentences)) + len(sentences)) // 8 + 1
        self.places: dict[str, int] = {}
        guards = last_words = 0
        bit = 1
        for sentence in sentences:
            guards |= bit
            for token in sentence:
                bit <<= 1
                self.places[token] = self.places.get(token, 0) | bit
            last_words |= bit
            bit <<= 1
        self.words = (bit - 1) ^ guards
        self.guards = self._mirror(guards)
        self.last_words = self._mirror(last_words)
        self.mirrored = {token: self._mirror(bits) for token, bits in self.places.items()}

    def hits(self, output: Sequence[str]) -> int:
        """Count the reference's words that lie on an LCS with some sentence of the output."""
        union = 0
        for sentence in output:
            union |= self._subsequences(sentence)
        return sum(
            min(count, (union & self.mirrored[token]).bit_count())
            for token, count in Counter("".join(output)).items()
            if token in self.mirrored
        )

    def _subsequences(self, sentence: str) -> int:
        """Mark, in mirrored bits, each reference sentence's LCS with this sentence."""
        level, stops = self.words, self.guards
        columns = []
        for token in sentence:
            if token in self.places:
                matched = level & self.places[token]
                level = ((level + matched) | (level - matched)) & self.words
                stops = self._mirror(level ^ self.words) | self.guards
                columns.append((stops | self.mirrored[token], self.mirrored[token]))
            else:
                columns.append((stops, 0))
        marked, rows = 0, self.last_words
        for stops, matches in reversed(columns):
            # Each sentence climbs to its next match or step in the table; a match is taken.
            rows = stops & ~(stops - rows)
            marked |= (taken := rows & matches)
            rows += taken
        return marked

    def _mirror(self, bits: int) -> int:
        return int.from_bytes(bits.to_bytes(self.size).translate(_MIRRORED_BYTES), "little")

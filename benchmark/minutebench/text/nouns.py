"""The words that can name a topic: nouns by SudachiPy in Japanese, longer words elsewhere."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import regex

from minutebench.text.stopwords import STOPWORDS
from minutebench.text.tokens import fold, is_english, sentences

_JAPANESE_PRONOUN_LIKE = frozenset(
    "こと もの ため よう ところ 方 中 上 際 点 次 初め 最後 今後 "
    "現在 今回 質問 答弁 見解 所見 知事".split()
)
_HAN = regex.compile(r"\p{Han}")
_TOKEN = regex.compile(r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}]+|\S", regex.VERSION1)


class Token(NamedTuple):
    start: int
    end: int
    nominal: bool
    """Whether it can be a part of a compound noun."""
    standalone: bool
    """Whether it means something alone, as a suffix or a number does not."""


def is_japanese(language: str) -> bool:
    return language == "ja"


def nouns(text: str, language: str) -> list[str]:
    found = []
    for sentence in split_sentences(text, language):
        tokens = tokenize(sentence, language)
        found += [sentence[t.start : t.end] for t in tokens if t.standalone and t.end - t.start > 1]
        if not is_japanese(language):
            # With no splitter for Chinese, pairs of characters stand in for its words.
            pairs = (sentence[a.start : b.end] for a, b in pairwise(tokens))
            found += [pair for pair in pairs if len(_HAN.findall(pair)) == len(pair) == 2]
    return found if is_japanese(language) else [fold(word) for word in found]


def split_sentences(text: str, language: str) -> Iterator[str]:
    for line in text.splitlines():
        for sentence in sentences(line, language):
            # SudachiPy refuses a text of over 49,149 bytes.
            yield from (sentence[at : at + 5000] for at in range(0, len(sentence), 5000))


def clauses(text: str, language: str, shortest: int = 20) -> list[str]:
    """Split sentences at commas, wherever both sides are long enough to be about something."""
    found: list[str] = []
    for sentence in split_sentences(text, language):
        parts = [""]
        for piece in re.split(r"(?<=[、，;])|(?<=, )", sentence):
            if len(parts[-1]) >= shortest:
                parts.append("")
            parts[-1] += piece
        if len(parts) > 1 and len(parts[-1]) < shortest / 2:
            parts[-2:] = [parts[-2] + parts[-1]]
        found += [part.strip() for part in parts]
    return found


@lru_cache(maxsize=100_000)
def tokenize(sentence: str, language: str) -> tuple[Token, ...]:
    if is_japanese(language):
        return tuple(map(_japanese_token, _sudachi().tokenize(sentence)))
    return tuple(
        Token(*match.span(), named := _names_something(match[0], language), named)
        for match in _TOKEN.finditer(sentence)
    )


def _names_something(word: str, language: str) -> bool:
    if is_english(language):
        return word.isalpha() and len(word) > 1 and word.lower() not in STOPWORDS
    # Without a list of stop words, length tells most function words from the rest.
    return word[0].isalpha() and (len(word) > 3 or word.isupper() or bool(_HAN.match(word)))


def _japanese_token(morpheme: Any) -> Token:
    part, kind, detail, *_ = morpheme.part_of_speech()
    noun = (
        part == "名詞" and morpheme.surface() not in _JAPANESE_PRONOUN_LIKE and detail != "副詞可能"
    )
    affix = (
        part in ("接頭辞", "形状詞")
        or (part, kind) == ("接尾辞", "名詞的")
        or morpheme.surface() == "・"
    )
    nominal = (noun or affix) and kind != "助動詞語幹" and morpheme.surface() != "等"
    return Token(morpheme.begin(), morpheme.end(), nominal, noun and kind != "数詞")


@cache
def _sudachi() -> Any:
    import sudachipy

    return sudachipy.Dictionary().tokenizer()

"""A meeting's utterances as whole statements, without the disfluencies that derail a parser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from minutebench.corpora.meeting import Meeting
from minutebench.text.speech import clean
from minutebench.text.tokens import sentences

_SPOKEN = {
    r"\bgonna\b": "going to",
    r"\bwanna\b": "want to",
    r"\bgotta\b": "got to",
    r"'cause\b": "because",
    r"'em\b": "them",
}
_HEDGE = re.compile(
    r",? \b(?:yeah|okay|basically|actually|obviously|anyway|"
    r"you know|I mean|I guess|kinda|sorta)\b,?"
    r"|(?<! a)(?<! the)(?<! that)(?<! this)(?<! some)(?<! any)(?<! what) (?:sort|kind) of\b"
    r"|, (?:like|well|say),|(?<=,) like\b|\b(?:(?<=is)|(?<='s)|(?<=be)|(?<=have)|(?<=of)) like\b"
    r"|,? (?:or|and) (?:something|stuff|whatever|anything|things|so on)(?: like that)?(?=[,.]|$)",
    re.I,
)
_OPENER = re.compile(
    r"^(?:(?:so|and|but|then|well|now|right|alright|yes|no(?=,)|like|or|because|'?kay)\b[ ,.]*)+",
    re.I,
)
_LONG_ENOUGH = 12


class Statement(NamedTuple):
    text: str
    speaker: str
    utterances: tuple[int, ...]
    """The utterances that it was put together from."""


def statements(meeting: Meeting) -> list[Statement]:
    found = [
        Statement(text, meeting.utterances[run[0]].speaker, run)
        for run in _runs(meeting)
        for sentence in sentences(" ".join(meeting.utterances[at].text for at in run), "en")
        if (text := tidy(sentence))
    ]
    return sorted(found, key=lambda statement: statement.utterances)


def tidy(sentence: str) -> str:
    """Clean a sentence, and keep only what follows its last false start."""
    text = clean(sentence.removesuffix("--").rpartition(" -- ")[2])
    for spoken, written in _SPOKEN.items():
        text = re.sub(spoken, written, text, flags=re.I)
    text = _OPENER.sub("", clean(_HEDGE.sub("", f" {text}"))).rstrip(", ")
    return text and text[0].upper() + text[1:] + "." * (text[-1] not in ".?!")


def _runs(meeting: Meeting) -> Iterator[tuple[int, ...]]:
    """Join a speaker's dialogue acts, across others' interjections, until a sentence ends."""
    unfinished: dict[str, list[int]] = {}
    for at, turn in enumerate(meeting.utterances):
        if (run := unfinished.get(turn.speaker)) and at - run[-1] > 3:
            yield tuple(unfinished.pop(turn.speaker))
        run = unfinished.setdefault(turn.speaker, [])
        run.append(at)
        length = sum(len(meeting.utterances[place].text.split()) for place in run)
        ended = turn.text.endswith((".", "?", "!", "--")) or length > 4 * _LONG_ENOUGH
        if ended or (turn.text.endswith(",") and length >= _LONG_ENOUGH):
            yield tuple(unfinished.pop(turn.speaker))
    yield from map(tuple, unfinished.values())

"""Invented, model-written meetings that ship in the package, to try things with no download."""

from functools import partial
from pathlib import Path

import msgspec

from minutebench.corpora.meeting import Meeting
from minutebench.corpora.split import Split

CREDIT = "Invented meetings, model-written"


def split(name: str) -> Split:
    return Split(partial(_read, name))


def _read(name: str) -> list[Meeting]:
    path = Path(__file__).with_name("samples") / f"{name}.json"
    return msgspec.json.decode(path.read_bytes(), type=list[Meeting])

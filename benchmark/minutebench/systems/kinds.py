"""The kinds of system, which register as entry points, and the cards that name them."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from minutebench.errors import InputError
from minutebench.systems.card import Card
from minutebench.text.settings import read_yaml

BUILTIN_CARDS = Path(__file__).with_name("builtin")


def read_card(path: Path) -> Card:
    def kind_of(fields: dict[str, Any]) -> type[Card]:
        name = fields.get("kind")
        if not isinstance(name, str) or name not in registered_kinds():
            problem = "'kind' is missing" if name is None else f"there is no kind '{name}'"
            raise InputError(f"{path}: {problem}\n  Use one of {', '.join(registered_kinds())}.")
        return load_kind(name)

    def keys(fields: dict[str, Any]) -> Sequence[str]:
        return list(kind_of(fields).model_fields)

    return read_yaml(path, lambda fields: kind_of(fields).model_validate(fields), keys)


@cache
def registered_kinds() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="minutebench.systems")}


@cache
def load_kind(name: str) -> type[Card]:
    kind: type[Card] = registered_kinds()[name].load()
    return kind

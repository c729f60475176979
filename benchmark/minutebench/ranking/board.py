"""A board and its rows, as `<track>.json` holds them."""

from collections.abc import Sequence
from typing import Literal

import msgspec

FORMAT = 1
SIGNIFICANCE = 0.05
ROUGH_BELOW = 20
"""With fewer clusters than this, the paired test finds too many differences."""

Status = Literal["complete", "incomplete", "failed"]


class Estimate(msgspec.Struct, frozen=True):
    """A mean with its 95% interval, or a total, which has none."""

    value: float
    low: float | None = None
    high: float | None = None


class ClusterSums(msgspec.Struct, frozen=True):
    """A metric's sum and its number of units in each of the board's clusters."""

    sums: list[float]
    counts: list[int]


class Row(msgspec.Struct, frozen=True, kw_only=True):
    """One system in one setting."""

    system: str
    setting: str
    title: str = ""
    role: Literal["system", "control", "oracle"] = "system"
    origin: Literal["run", "submitted", "published"] = "run"
    status: Status = "complete"
    reason: str | None = None
    rank: int | None = None
    notes: list[str] = []
    authors: str | None = None
    link: str | None = None
    parameters: str | None = None
    trained_on: list[str] = []
    fingerprint: str = ""
    """Of the card's options and the inputs, which made the outputs."""
    recorded_sha256: str | None = None
    outputs_sha256: str | None = None
    metrics: dict[str, Estimate] = {}
    clusters: dict[str, ClusterSums] = {}

    @property
    def cell(self) -> tuple[str, str]:
        return self.system, self.setting

    @property
    def name(self) -> str:
        return self.system if self.setting == "single" else f"{self.system}:{self.setting}"


class Board(msgspec.Struct, frozen=True, kw_only=True):
    """A track's leaderboard."""

    format: int
    track: str
    title: str
    task: str
    credit: str
    signature: str
    headline: str
    detectable_difference: float | None
    """The true difference on the headline that the paired test finds four times in five."""
    clusters: list[str]
    """The meetings, in the order of each row's sums."""
    rows: list[Row]

    def row(self, system: str, setting: str) -> Row | None:
        return next((row for row in self.rows if row.cell == (system, setting)), None)

    def with_rows(self, rows: Sequence[Row]) -> "Board":
        return msgspec.structs.replace(self, rows=list(rows))

    def to_json(self) -> bytes:
        """Write a line per field and per metric, so that a change makes a small diff."""
        head = msgspec.structs.asdict(self)
        rows = [_lines(msgspec.structs.asdict(row), b"    ") for row in head.pop("rows")]
        listed = b"[\n    " + b",\n    ".join(rows) + b"\n  ]" if rows else b"[]"
        return _lines({**head, "rows": msgspec.Raw(listed)}, b"") + b"\n"


def _lines(fields: dict[str, object], indent: bytes) -> bytes:
    inner = indent + b"  "
    lines = [
        inner
        + msgspec.json.encode(key)
        + b": "
        + (
            _lines(value, inner)
            if value and isinstance(value, dict)
            else msgspec.json.encode(value)
        )
        for key, value in fields.items()
    ]
    return b"{\n" + b",\n".join(lines) + b"\n" + indent + b"}"

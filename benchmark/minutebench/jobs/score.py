"""Score outputs that are not in the root, and place them on a board."""

import logging
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, cast

import msgspec

from minutebench.errors import InputError, some
from minutebench.jobs.measure import measure, notice_missing_metrics
from minutebench.ranking.board import Board, Estimate, Row
from minutebench.ranking.rank import COPIES, ranked_board, seems_misaligned
from minutebench.store.root import Root
from minutebench.store.tracks import all_tracks, find_track
from minutebench.systems.files.options import Reading
from minutebench.systems.files.read import Source, notice_markup, read_outputs
from minutebench.systems.output import Output, usage_totals
from minutebench.tasks.track import Track

log = logging.getLogger(__name__)
Outputs = Mapping[str, object] | str | os.PathLike[str]


class ScoreReport(msgspec.Struct, frozen=True):
    track: str
    setting: str
    signature: str
    examples: int
    metrics: dict[str, Estimate]


def score(
    track: str,
    outputs: Outputs,
    *,
    setting: str = "single",
    field: str | None = None,
    id_field: str | None = None,
    order: Literal["upstream", "inputs"] | None = None,
    allow_missing: bool = False,
    root: str | os.PathLike[str] | None = None,
) -> ScoreReport:
    """Score a mapping from id to output, or a file of outputs, on a track."""
    place = Root.at(root)
    found = find_track(place, track)
    if order not in (None, "upstream", "inputs"):
        raise InputError("order is 'upstream' or 'inputs'")
    reading = Reading(field, id_field, order, allow_missing=allow_missing)
    read = load(place, found, as_source(outputs), setting, reading)
    return report(found, outside_row(found, "outputs", setting, read))


def as_source(outputs: object) -> Source:
    if isinstance(outputs, str | os.PathLike):
        return Path(outputs)
    # A pandas Series is no Mapping, but has one's methods. So has a frame, by its columns.
    if not hasattr(outputs, "items") or getattr(outputs, "ndim", 1) != 1:
        raise InputError("give the outputs as a mapping from id to output, or as a file's path")
    return cast(Source, outputs)


def load(root: Root, track: Track, source: Source, setting: str, reading: Reading) -> list[Output]:
    outputs = read_outputs(source, track, setting, reading, all_tracks(root))
    notice_markup(outputs)
    return outputs


def outside_row(track: Track, name: str, setting: str, outputs: Sequence[Output]) -> Row:
    notice_missing_metrics(track)
    blank = Row(system=name, setting=setting, title=name, origin="submitted")
    row, _ = measure(track, blank, outputs, usage_totals(outputs))
    notice_doubts(row)
    return row


def notice_doubts(row: Row) -> None:
    if COPIES in row.notes:
        log.warning("%s: many outputs are the references (%s), so it has no rank", row.name, COPIES)
    if seems_misaligned(row):
        log.warning(
            "%s has no lift: its outputs fit other meetings' references as well as their own. "
            "They may be misaligned with their ids.",
            row.name,
        )


def notice_absent_rivals(root: Root, board: Board) -> None:
    """A root's own board takes the place of the project's, which would flatter a rank unseen."""
    if root == Root.packaged() or not (theirs := Root.packaged().board(board.track)):
        return
    here = {row.system for row in board.rows}
    if absent := [row.system for row in theirs.rows if row.rank and row.system not in here]:
        log.warning(
            "ranks are among the systems of %s alone. The project's board also has %s.\n"
            "  To join it, work in a clone. To rank a file on it, give `score` an empty folder "
            "as --root.",
            root.path,
            some(dict.fromkeys(absent), 2),
        )


def report(track: Track, row: Row) -> ScoreReport:
    return ScoreReport(track.name, row.setting, track.signature, len(track.examples), row.metrics)


def comparable_rows(root: Root, track: Track) -> list[Row]:
    """Return the published rows, unless they were scored under another signature."""
    board = root.published_board(track.name)
    if board and board.signature != track.signature:
        log.warning(
            "the published board has another signature, so its rows are left out. "
            "To score them again: minutebench run %s",
            track.name,
        )
        return []
    return board.rows if board else []


def board_with(root: Root, track: Track, rows: Sequence[Row]) -> Board:
    """Rank rows among the published ones, in place of any of the same name and setting."""
    added = {row.cell for row in rows}
    published = [row for row in comparable_rows(root, track) if row.cell not in added]
    board = ranked_board(track, [*published, *rows])
    if published:
        notice_absent_rivals(root, board)
    return board

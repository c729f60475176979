"""A paired comparison of two systems or files on one track."""

import os

from minutebench.jobs.answers import example_scores
from minutebench.jobs.lookup import find_scored
from minutebench.jobs.score import Outputs
from minutebench.ranking.comparison import Comparison, compare_rows
from minutebench.store.root import Root
from minutebench.store.tracks import find_track
from minutebench.systems.files.options import Reading


def compare(
    track: str,
    a: Outputs,
    b: Outputs,
    *,
    setting: str = "single",
    reading: Reading | None = None,
    root: str | os.PathLike[str] | None = None,
) -> Comparison:
    """Compare A with B. Each is `NAME`, `NAME:SETTING`, a file or a mapping from id to output."""
    place = Root.at(root)
    found = find_track(place, track)
    found.check_setting(setting)
    sides = [find_scored(place, found, given, setting, reading or Reading()) for given in (a, b)]
    details = [example_scores(found, side.row.setting, side.outputs) for side in sides]
    return compare_rows(found, sides[0].row, sides[1].row, *details)

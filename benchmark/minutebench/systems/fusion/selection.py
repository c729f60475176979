"""A meeting's topic segments, each with its important statements: annotated, or found."""

from collections.abc import Sequence

import numpy as np

from minutebench.corpora.meeting import Meeting
from minutebench.systems.fusion.cleaning import Statement
from minutebench.systems.fusion.learning import Lessons, candidates
from minutebench.systems.fusion.segmentation import segment

Segment = Sequence[Statement]


def annotated_segments(meeting: Meeting) -> list[Segment]:
    extracts = set(meeting.extracts)
    important = [s for s in candidates(meeting) if not extracts.isdisjoint(s.utterances)]
    segments = ([s for s in important if s.utterances[0] in p] for p in map(set, meeting.segments))
    return [found for found in segments if found]


def found_segments(meeting: Meeting, lessons: Lessons, count: int, kept: int) -> list[Segment]:
    """Split a meeting into at most `count` segments, and keep each one's best statements."""
    if not (spoken := candidates(meeting)):
        return []
    importance = lessons.importance(spoken)
    return [
        [spoken[run[at]] for at in sorted(np.argsort(-importance[run], kind="stable")[:kept])]
        for run in segment(spoken, count)
    ]

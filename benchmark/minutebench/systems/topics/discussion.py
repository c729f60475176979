"""A discussion as the topic systems see it, and the tf-idf that they share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from minutebench.metrics.keywords import KEYWORDS_READ
from minutebench.systems.job import Job
from minutebench.text.nouns import clauses, nouns

Groups = list[list[str]]


class Clause(NamedTuple):
    speaker: str
    text: str
    nouns: list[str]


class Discussion(NamedTuple):
    id: str
    topic_count: int
    clauses: list[Clause]
    """The questioner's come first."""

    @property
    def nouns(self) -> list[str]:
        return [noun for clause in self.clauses for noun in clause.nouns]


def days(job: Job) -> list[list[Discussion]]:
    """Group the discussions by their day. On a track with no days they form one group."""
    found: dict[str, list[Discussion]] = defaultdict(list)
    for request in job.requests:
        parts = [
            Clause(turn.speaker, text, named)
            for turn in request.meeting.utterances
            for text in clauses(turn.text, job.language)
            if (named := nouns(text, job.language))
        ]
        found[request.meeting.group].append(Discussion(request.id, request.topic_count, parts))
    return list(found.values())


def top_words(documents: Sequence[Sequence[str]], count: int = KEYWORDS_READ) -> Groups:
    """Give each document's words of highest tf-idf among these documents."""
    if not any(documents):
        return [[] for _ in documents]
    vectorizer = TfidfVectorizer(analyzer=list)
    weights = vectorizer.fit_transform(documents).sorted_indices()
    words = vectorizer.get_feature_names_out()
    return [
        words[row.indices[np.argsort(-row.data, kind="stable")[:count]]].tolist() for row in weights
    ]


def dealt(words: Iterable[str], count: int) -> Groups:
    """Deal words, the best first, round a number of groups."""
    best = list(words)[: count * KEYWORDS_READ]
    return [best[at::count] for at in range(count)]

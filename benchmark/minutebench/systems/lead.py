"""`kind: lead`: the first words of the transcript."""

from collections.abc import Iterable

from pydantic import PositiveInt

from minutebench.corpora.meeting import Meeting, Query
from minutebench.systems.answering import answer_each
from minutebench.systems.card import Card
from minutebench.systems.job import Job
from minutebench.systems.output import Output
from minutebench.text.tokens import opening


class Lead(Card):
    words: PositiveInt | None = None
    """By default 70 for a query and 300 for an abstract."""

    tasks = ("queries", "abstracts")
    extractive = True

    def generate(self, job: Job) -> Iterable[Output]:
        count = self.words or (70 if job.task.name == "queries" else 300)

        def summarize(meeting: Meeting, _: Query) -> str:
            return opening(meeting.transcript, count)

        return answer_each(job, summarize)

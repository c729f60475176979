"""`kind: lead`: the first words that are said, without fillers or markup."""

from collections.abc import Iterable
from itertools import islice

from pydantic import PositiveInt

from minutebench.corpora.meeting import Meeting, Query
from minutebench.systems.answering import answer_each
from minutebench.systems.card import Card
from minutebench.systems.job import Job
from minutebench.systems.output import Output
from minutebench.text.speech import clean
from minutebench.text.tokens import opening


class Lead(Card):
    words: PositiveInt | None = None
    """By default 70 for a query and 300 for an abstract."""

    tasks = ("queries", "abstracts")
    extractive = True

    def generate(self, job: Job) -> Iterable[Output]:
        count = self.words or (70 if job.task.name == "queries" else 300)

        def summarize(meeting: Meeting, _: Query) -> str:
            said = filter(None, (clean(turn.text, job.language) for turn in meeting.utterances))
            return opening(" ".join(islice(said, count)), count)

        return answer_each(job, summarize)

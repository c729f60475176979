"""A plug-in with one kind of system and one metric."""

from collections.abc import Iterable, Sequence

from minutebench.metrics.plugin import Metric
from minutebench.systems.answering import answer_each
from minutebench.systems.card import Card
from minutebench.systems.job import Job
from minutebench.systems.output import Output


class LastWords(Card):
    words: int = 50

    tasks = ("queries", "abstracts")

    def generate(self, job: Job) -> Iterable[Output]:
        return answer_each(job, lambda m, _: " ".join(m.transcript.split()[-self.words :]))


class LengthRatio(Metric):
    def score(
        self, *, outputs: Sequence[str], references: Sequence[Sequence[str]], language: str
    ) -> Sequence[float]:
        return [len(out) / len(refs[0]) for out, refs in zip(outputs, references, strict=True)]

"""A cell's answers, example by example, with what each earned."""

from collections import defaultdict
from collections.abc import Sequence

from minutebench.jobs.measure import core_scores
from minutebench.metrics.json_format import json_fault
from minutebench.metrics.keywords import groups_read, match_topics, matches
from minutebench.ranking.comparison import Answered, TopicAnswer
from minutebench.systems.output import Output
from minutebench.tasks.task import Answer, Example, Scores, answer_text
from minutebench.tasks.topics import Topics, generic_keywords
from minutebench.tasks.track import Track


def example_scores(
    track: Track, setting: str, outputs: Sequence[Output], scores: Scores | None = None
) -> list[Answered]:
    """`scores` saves computing the headline again, where it is at hand."""
    if not outputs:
        return []
    answers = {output.id: output.output for output in outputs}
    values: dict[str, list[float]] = defaultdict(list)
    for score in (scores or core_scores(track, setting, answers))[track.task.headline]:
        values[score.example].append(score.value)
    responses = {
        m.id: answer_text(answers[m.id]) for m in track.test.meetings if setting == "multi"
    }
    faults = {
        m.id: json_fault(responses[m.id], len(m.queries)) for m in track.test.meetings if responses
    }
    texts = track.task.by_example(track.test.meetings, setting, answers)
    return [
        Answered(
            example,
            sum(values[example.id]) / len(values[example.id]),
            text,
            faults.get(example.meeting.id),
            responses.get(example.meeting.id, ""),
            _topics(track, example, answers.get(example.id, "")),
        )
        for example, text in zip(track.examples, texts, strict=True)
    ]


def _topics(track: Track, example: Example, answer: Answer) -> list[TopicAnswer]:
    if not isinstance(track.task, Topics):
        return []
    topics = example.references
    groups = groups_read(track.task.check_answer(answer), len(topics))
    return [
        TopicAnswer(topic, 100 * match.credit, [(k, matches(k, topic)) for k in keywords])
        for topic, match in zip(
            topics, match_topics(topics, groups, generic_keywords(track.train)), strict=True
        )
        for keywords in [() if match.group is None else groups[match.group]]
    ]

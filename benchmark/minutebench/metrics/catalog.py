"""What each metric is called and what it means, for boards and their readers."""

from collections.abc import Collection
from typing import NamedTuple


class Metric(NamedTuple):
    label: str
    meaning: str
    decimals: int = 2
    quality: bool = True
    """Whether a higher value is a better one."""


def _count(label: str, meaning: str, decimals: int = 0) -> Metric:
    return Metric(label, meaning, decimals, quality=False)


def _combined(name: str) -> Metric:
    return Metric(
        f"Comb. {name}",
        f"{name} of all of a meeting's answers at once, against its joined references. "
        "It does not check which query an answer went to.",
    )


METRICS = {
    "rouge_mean": Metric(
        "ROUGE", "The mean of R-1, R-2 and R-L. It measures overlap with a reference, not truth."
    ),
    "rouge1": Metric("R-1", "F1 of the words shared with the reference, in any order."),
    "rouge2": Metric("R-2", "F1 of the shared pairs of neighbouring words."),
    "rougeL": Metric("R-L", "F1 of the longest sequence of words that both texts have in order."),
    "rougeLsum": Metric("R-Lsum", "R-L sentence by sentence, which most papers call ROUGE-L."),
    "rougeSU4": Metric("R-SU4", "F1 of shared words, and of ordered pairs up to four words apart."),
    "rouge2_recall": Metric(
        "R-2 rec.", "The share of the abstract's word pairs that the output's first 300 words have."
    ),
    "rougeSU4_recall": Metric("SU4 rec.", "The same recall for R-SU4's words and pairs."),
    "rouge_mean_cut": Metric(
        "ROUGE cut", "ROUGE of the output cut to its reference's length, as F1 punishes long ones."
    ),
    "lift": Metric(
        "Lift",
        "ROUGE minus what the same output earns against other meetings' references. "
        "Stock phrases earn ROUGE but no lift.",
    ),
    "words": _count("Words", "Words per summary. Neither more nor fewer is better."),
    "parser_ll": Metric(
        "Parser LL",
        "A parser's confidence in its analysis, per word. It is not a judgement of grammar, and "
        "short sentences flatter it.",
        3,
    ),
    "sentence_words": _count("Sentence", "Words per sentence.", 1),
    "topic_score": Metric(
        "Topic score",
        "How nearly each topic is named by the first keywords of one group. It compares "
        "characters, so a synonym earns nothing.",
    ),
    "partial_match": Metric(
        "Partial match",
        "The share of topics that any keyword is part of. Generic words are enough to earn it.",
    ),
    "answered": Metric("Answered", "The share of outputs that are not empty.", 1),
    "json_valid": Metric(
        "Valid JSON",
        "The share of responses that pass the schema unrepaired. It says nothing of their content.",
        1,
    ),
    "combined_rouge1": _combined("R-1"),
    "combined_rouge2": _combined("R-2"),
    "combined_rougeL": _combined("R-L"),
    "cut_off": _count("Cut off", "The share of replies that the token limit ended.", 1),
    "transcript_seen": _count("Seen", "The share of the transcript that fitted in the prompt.", 1),
    "calls": _count("Calls", "Requests made to the model, in total."),
    "input_tokens": _count("Tokens in", "Prompt tokens in total, by the model's own tokenizer."),
    "output_tokens": _count("Tokens out", "Generated tokens in total."),
    "cost_usd": _count(
        "Cost $", "Total cost in US dollars, as reported or at the card's prices.", 2
    ),
    "seconds": _count("Seconds", "Total time, on whatever hardware the system ran on."),
}


# Per task: the metrics of a narrow board, beside its headline; and those that papers report.
NARROW_COLUMNS = {
    "queries": ("rouge1", "rouge2", "rougeLsum", "lift"),
    "abstracts": ("rouge2_recall", "rougeSU4_recall", "lift"),
    "topics": ("partial_match",),
}
PAPER_COLUMNS = {
    "queries": ("rouge1", "rouge2", "rougeLsum"),
    "abstracts": ("rouge1", "rouge2", "rougeLsum"),
    "topics": ("topic_score", "partial_match"),
}


def describe(name: str) -> Metric:
    return METRICS.get(name) or Metric(name, "A metric from a plug-in.")


def in_order(names: Collection[str]) -> list[str]:
    """Put metrics' names in the order in which boards show them."""
    return [name for name in METRICS if name in names] + sorted(set(names) - set(METRICS))

"""A board as Markdown."""

import re
from collections.abc import Iterable, Sequence

from minutebench.metrics.catalog import describe
from minutebench.ranking.board import Board
from minutebench.report import view

_SPECIAL = re.compile(r"[\\`*_\[\]<>|#&~!$@]|:(?=//)|(?<=www)\.")


def board_page(board: Board) -> str:
    """Write `<track>.md`: the table, and what its columns mean."""
    present = view.all_metrics(board)
    more = [name for name in ("words", "json_valid", "cost_usd") if name in present]
    metrics = list(dict.fromkeys([*view.narrow_metrics(board), *more]))
    meanings = [f"- **{escape(describe(m).label)}**: {describe(m).meaning}" for m in metrics]
    parts = [f"# {escape(board.title)}", board_table(board, metrics), "\n".join(meanings)]
    return "\n\n".join([*parts, *[f"Data: {escape(board.credit)}."] * bool(board.credit)]) + "\n"


def board_table(board: Board, metrics: Sequence[str]) -> str:
    header = ["Rank", "System", "Title", *(describe(name).label for name in metrics), "Notes"]
    rows = [
        [
            view.standing(row),
            row.name,
            row.title,
            *(view.number(row, name, interval=name == metrics[0]) for name in metrics),
            ", ".join(row.notes),
        ]
        for row in board.rows
    ]
    rules = ["---:", "---", "---", *["---:"] * len(metrics), "---"]
    terms = [f"- **{escape(term)}**: {escape(text)}" for term, text in view.legend(board.rows)]
    notes = escape(" ".join([*view.reading_notes(board), f"Signature: {board.signature}"]))
    return "\n\n".join(filter(None, [table(header, rules, rows), notes, "\n".join(terms)]))


def table(header: Sequence[str], rules: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [map(escape, header), rules, *(map(escape, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", view.one_line(text))

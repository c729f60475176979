"""What the Dagster UI shows. Users' text goes in tables and plain text, which it never renders."""

from collections.abc import Mapping, Sequence
from typing import Any

import dagster as dg

from minutebench.jobs.cells import Cell
from minutebench.metrics.catalog import describe
from minutebench.ranking.board import Board, Row
from minutebench.report import view
from minutebench.tasks.track import Track

Metadata = dict[str, Any]


def of_corpus(track: Track) -> Metadata:
    return {
        "meetings": len(track.test.meetings),
        "examples": len(track.examples),
        "credit": track.credit,
    }


def of_cell(cell: Cell, row: Row) -> Metadata:
    metrics = [
        {"Metric": name, "Value": view.number(row, name, interval=True)} for name in row.metrics
    ]
    return {"metrics": _table(metrics), "signature": cell.track.signature}


def of_board(board: Board) -> Metadata:
    metrics = view.narrow_metrics(board)
    rows = [
        {"Rank": view.standing(row), "System": row.name}
        | {describe(m).label: view.number(row, m, interval=m == metrics[0]) for m in metrics}
        | {"Notes": ", ".join(row.notes)}
        for row in board.rows
    ]
    return {
        "board": _table(rows),
        "how to read it": " ".join(view.reading_notes(board)),
        "signature": board.signature,
    }


def _table(rows: Sequence[Mapping[str, str]]) -> dg.TableMetadataValue:
    schema = dg.TableSchema([dg.TableColumn(name) for name in (rows[0] if rows else ())])
    return dg.MetadataValue.table([dg.TableRecord(dict(row)) for row in rows], schema)

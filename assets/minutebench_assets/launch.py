"""Carry out a plan: one Dagster run for each out-of-date cell, then the board."""

import logging
from collections.abc import Sequence
from typing import Any

import dagster as dg

from minutebench.jobs.cells import Cell
from minutebench.jobs.plan import Plan
from minutebench.jobs.stages import current_outputs
from minutebench.systems.job import Allowance
from minutebench_assets.partitions import partition_key, sync_partitions
from minutebench_assets.track_assets import allowance_tags, track_assets

log = logging.getLogger("minutebench")
# The UI keeps each run's log; the terminal gets this program's own messages.
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


class Launcher:
    def __init__(self, plan: Plan, instance: dg.DagsterInstance) -> None:
        self._plan, self._instance = plan, instance
        self._assets = track_assets(plan.root, plan.track)
        sync_partitions(self._instance, plan.root, plan.track)

    def make_cells(self, allowance: Allowance) -> None:
        plan, assets = self._plan, self._assets
        if plan.corpus:
            self._materialize([assets.corpus])
        work = [(cell, [assets.outputs, assets.scores]) for cell in plan.make]
        work += [(cell, [assets.scores]) for cell in plan.rescore]
        for number, (cell, chosen) in enumerate(work, 1):
            log.info("[%d/%d] %s", number, len(work), cell)
            self._materialize(chosen, partition_key=_key(cell), tags=allowance_tags(allowance))
            if assets.outputs in chosen and (made := current_outputs(cell)):
                allowance.spent += made.spent

    def publish(self) -> None:
        self._materialize([self._assets.leaderboard])

    def _materialize(self, assets: Sequence[dg.AssetsDefinition], **options: Any) -> None:
        dg.materialize(
            self._assets, selection=assets, instance=self._instance, run_config=_QUIET, **options
        )


def _key(cell: Cell) -> str:
    return partition_key(cell.track, *cell.key)

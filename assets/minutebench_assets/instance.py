"""The Dagster instance that the commands and the UI share."""

from pathlib import Path

import dagster as dg
from filelock import FileLock

from minutebench.store.root import Root
from minutebench.text.files import write_whole

_SETTINGS = b"""\
telemetry: {enabled: false}
nux: {enabled: false}
concurrency: {runs: {max_concurrent_runs: 2}}
"""


def dagster_home(root: Root) -> Path:
    return root.work / "dagster"


def open_instance(root: Root) -> dg.DagsterInstance:
    home = dagster_home(root)
    # Two first runs would otherwise both create the tables.
    with FileLock(root.prepare_work() / "dagster.lock"):
        if not (home / "dagster.yaml").exists():
            write_whole(home / "dagster.yaml", _SETTINGS)
        return dg.DagsterInstance.from_config(str(home))

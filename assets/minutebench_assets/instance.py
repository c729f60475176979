"""The Dagster instance that the commands and the UI share."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
from filelock import FileLock
from sqlalchemy.exc import DBAPIError

from minutebench.errors import MinutebenchError
from minutebench.store.root import Root
from minutebench.text.files import write_whole

_SETTINGS = b"""\
telemetry: {enabled: false}
nux: {enabled: false}
concurrency: {runs: {max_concurrent_runs: 2}}
"""


def dagster_home(root: Root) -> Path:
    return root.work / "dagster"


@contextmanager
def open_instance(root: Root) -> Iterator[dg.DagsterInstance]:
    home = dagster_home(root)
    try:
        # Two first runs would otherwise both create the tables.
        with FileLock(root.prepare_work() / "dagster.lock"):
            if not (ready := home / "ready").exists():
                # A run that was killed here may have left half of them.
                shutil.rmtree(home, ignore_errors=True)
                write_whole(home / "dagster.yaml", _SETTINGS)
            instance = dg.DagsterInstance.from_config(str(home))
            ready.touch()
        with instance:
            yield instance
    except (DBAPIError, sqlite3.Error) as error:
        raise MinutebenchError(
            f"Dagster's storage failed: {getattr(error, 'orig', error)}\n"
            f"  If the disk is not full, delete {home}, which holds only the history of runs."
        ) from None

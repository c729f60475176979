"""Dagster's SQLite storage of runs and events, on connections that stay open.

Its own makes a database for each run, and opens, syncs and closes one for each query, which takes
several times as long as scoring a cell. All that depends on its storage's internals is here.
"""

from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, Self

from dagster._core.storage.event_log import (
    ConsolidatedSqliteEventLogStorage,
    SqlPollingEventWatcher,
)
from dagster._core.storage.runs import SqliteRunStorage
from sqlalchemy import Connection, Engine, create_engine, event


def storage_settings(folder: object) -> dict[str, object]:
    """Return the part of `dagster.yaml` that names these classes."""
    return {
        key: {"module": __name__, "class": name, "config": {"base_dir": folder}}
        for key, name in {"run_storage": "Runs", "event_log_storage": "Events"}.items()
    }


class _Pooled:
    _conn_string: str

    @cached_property
    def _engine(self) -> Engine:
        engine = create_engine(self._conn_string, connect_args={"timeout": 30}, max_overflow=-1)
        # With a write-ahead log, a power cut may lose the last events but damages nothing.
        event.listen(engine, "connect", lambda new, _: new.execute("PRAGMA synchronous=NORMAL"))
        return engine

    def dispose(self) -> None:
        self._engine.dispose()


class Runs(_Pooled, SqliteRunStorage):
    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls.from_local(inst_data=inst_data, **config_value)

    def connect(self) -> AbstractContextManager[Connection]:  # type: ignore[override]
        return self._engine.begin()


class Events(_Pooled, ConsolidatedSqliteEventLogStorage):
    def _connect(self) -> AbstractContextManager[Connection]:  # type: ignore[override]
        return self._engine.begin()

    @cached_property
    def _watcher(self) -> SqlPollingEventWatcher:
        """The UI polls for a run's new events, since they reach the log before the file."""
        return SqlPollingEventWatcher(self)

    def watch(self, run_id: str, cursor: str | None, callback: Any) -> None:
        self._watcher.watch_run(run_id, cursor, callback)

    def end_watch(self, run_id: str, handler: Any) -> None:
        self._watcher.unwatch_run(run_id, handler)

    def dispose(self) -> None:
        self._watcher.close()
        super().dispose()

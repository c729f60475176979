"""Serve the Dagster UI on a root."""

import os
import sys

from minutebench.store.root import Root
from minutebench.store.tracks import all_tracks
from minutebench_assets.instance import dagster_home, open_instance
from minutebench_assets.partitions import sync_partitions


def serve(root: Root, host: str, port: int) -> None:
    with open_instance(root) as instance:
        for track in all_tracks(root):
            sync_partitions(instance, root, track)
    os.environ.update(DAGSTER_HOME=str(dagster_home(root)), MINUTEBENCH_ROOT=str(root.path))
    where = ["-m", "minutebench_assets.definitions", "-h", host, "-p", str(port)]
    os.execv(sys.executable, [sys.executable, "-m", "dagster", "dev", *where])

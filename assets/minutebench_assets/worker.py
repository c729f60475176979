"""The Celery app of a worker, on the broker that Dagster's instance names."""

import dagster as dg
from dagster_celery.tasks import create_execute_job_task

from minutebench_assets.instance import cluster_home

if (home := cluster_home()) is None:
    raise SystemExit(
        "error: set DAGSTER_HOME to a folder whose dagster.yaml names CeleryRunLauncher"
    )

with dg.DagsterInstance.from_config(str(home)) as instance:
    app = instance.run_launcher.celery  # type: ignore[attr-defined]

# A process for each cell gives its model's memory back.
app.conf.update(worker_max_tasks_per_child=1, worker_prefetch_multiplier=1)
create_execute_job_task(app)

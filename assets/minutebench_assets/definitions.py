"""The code location: every track of the root that `MINUTEBENCH_ROOT` names."""

import dagster as dg

from minutebench.store.root import Root
from minutebench.store.tracks import all_tracks
from minutebench_assets.partitions import sync_partitions
from minutebench_assets.track_assets import track_assets


@dg.definitions
def defs() -> dg.Definitions:
    root = Root.at()
    tracks = list(all_tracks(root))

    @dg.sensor(default_status=dg.DefaultSensorStatus.RUNNING)
    def cards(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Keeps each track's partitions equal to the root's cards."""
        for track in tracks:
            sync_partitions(context.instance, root, track)
        return dg.SkipReason("The partitions match the cards.")

    return dg.Definitions(
        assets=[asset for track in tracks for asset in track_assets(root, track)],
        sensors=[cards],
        executor=dg.in_process_executor,
    )

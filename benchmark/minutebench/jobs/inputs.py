"""A track's prompts, for running a system elsewhere."""

from collections.abc import Iterator

from minutebench.errors import InputError
from minutebench.tasks.task import fill
from minutebench.tasks.track import Track


def inputs(track: Track, setting: str, *, train: bool = False) -> Iterator[dict[str, object]]:
    """Yield each request's id, prompt and fields. Only the training split has targets."""
    track.check_setting(setting)
    split = track.train if train else track.test
    if split is None:
        raise InputError(f"{track.name} has no training split")
    task = track.task
    targets = iter(task.targets(split.meetings, setting) if train else ())
    for request in task.requests(split.meetings, setting):
        fields = task.asked(request, setting) | {"transcript": request.meeting.transcript}
        record = {"id": request.id, "prompt": fill(task.prompts[setting], fields), **fields}
        yield record | {"target": next(targets)} if train else record

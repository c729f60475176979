"""The tracks that a root can use."""

from minutebench.errors import InputError
from minutebench.store.root import Root
from minutebench.tasks.builtin import builtin_tracks
from minutebench.tasks.track import Track


def track_names(root: Root) -> list[str]:
    return list(builtin_tracks())


def find_track(root: Root, name: str) -> Track:
    if name not in track_names(root):
        raise InputError(
            f"there is no track '{name}'\n  Use one of {', '.join(track_names(root))}."
        )
    return builtin_tracks()[name]


def all_tracks(root: Root) -> list[Track]:
    return [find_track(root, name) for name in track_names(root)]

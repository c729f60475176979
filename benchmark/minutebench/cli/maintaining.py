"""A maintainer's commands."""

import logging
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from minutebench.cli.options import SETTINGS, split_commas, with_root
from minutebench.cli.training import train
from minutebench.errors import InputError, MinutebenchError, UnavailableError, some

if TYPE_CHECKING:
    from minutebench.store.root import Root


@click.command()
@click.argument("tracks", metavar="TRACK...", nargs=-1, required=True)
@click.option(
    "--system",
    "systems",
    metavar="NAME",
    multiple=True,
    help="Run only this system, and let it download a model or call an endpoint. Repeatable.",
)
@click.option("--setting", type=SETTINGS, help="Run only this setting.")
@click.option("--dry-run", is_flag=True, help="Estimate calls, tokens and cost, and run nothing.")
@click.option(
    "--max-cost",
    type=click.FloatRange(min=0),
    metavar="USD",
    help="Stop before the run's calls could cost more than this.",
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    metavar="N",
    help="Print each cell's first N outputs, and leave the board as it is.",
)
@with_root
def run(
    root: "Root",
    tracks: list[str],
    systems: list[str],
    setting: str | None,
    dry_run: bool,
    max_cost: float | None,
    limit: int | None,
) -> None:
    """Materialize what is out of date, and print the boards."""
    from minutebench.cli.running import update
    from minutebench.jobs.plan import check_priced, check_track, choose_cells
    from minutebench.jobs.score import notice_absent_rivals
    from minutebench.report.terminal import print_board
    from minutebench.store.tracks import find_track
    from minutebench.systems.job import Allowance

    found = [find_track(root, name) for name in dict.fromkeys(tracks)]
    if not all(split_commas([value]) for value in systems):
        raise InputError("--system was given no name")
    chosen = choose_cells(root, found, split_commas(systems), setting)
    allowance = Allowance(bool(systems), max_cost, limit)
    every_cell = [cell for cells in chosen.values() for cell in cells]
    if max_cost is not None and systems:
        check_priced(every_cell)
    if dry_run or limit:
        from minutebench.cli import trying

        (trying.print_forecasts if dry_run else trying.print_first_outputs)(every_cell, allowance)
        return
    # A fault in any track's files stops the run before it has written anything.
    for track in found:
        check_track(root, track)
    failed: list[object] = []
    for track, cells in chosen.items():
        try:
            board, failures = update(root, track, cells, allowance)
        except UnavailableError as error:
            logging.getLogger(__name__).error("%s", error)
            failed.append(track.name)
            continue
        failed += failures
        notice_absent_rivals(root, board)
        print_board(board)
        click.echo()
    if failed:
        raise MinutebenchError(f"not completed: {some(failed)}")


@click.command()
@click.argument("tracks", metavar="[TRACK]...", nargs=-1)
@click.option("--audit", is_flag=True, help="Compute ROUGE with rouge-score itself.")
@with_root
def verify(root: "Root", tracks: list[str], audit: bool) -> None:
    """Score every row again, and fail on any difference from the published boards."""
    from minutebench.jobs.verify import verify
    from minutebench.report.view import one_line
    from minutebench.store.tracks import find_track, track_names

    names = tracks or [name for name in root.board_names() if name in track_names(root)]
    if not names:
        raise InputError(f"{root.path} has no board to verify\n  Give the root with --root.")
    differs = False
    for track in [find_track(root, name) for name in names]:
        verdict = verify(root, track, audit=audit)
        differs |= bool(verdict.differences)
        click.echo(
            f"{track.name}: {verdict.checked} rows scored again, "
            f"{len(verdict.differences)} differences"
        )
        for label, lines in ("differs", verdict.differences), ("not checked", verdict.unchecked):
            for line in lines:
                click.echo(f"  {label}: {one_line(line)}")
    sys.exit(int(differs))


@click.command("list")
@with_root
def list_(root: "Root") -> None:
    """List the tracks and the systems."""
    from minutebench.jobs.cells import track_cells
    from minutebench.report.terminal import console, new_table
    from minutebench.report.view import one_line
    from minutebench.store.cards import all_cards
    from minutebench.store.tracks import all_tracks

    tracks, cards = list(all_tracks(root)), all_cards(root)
    track_table = new_table(["Track", "Task", "Title"])
    for track in tracks:
        track_table.add_row(track.name, track.task.name, one_line(track.title))
    system_table = new_table(["System", "Kind", "Role", "Tracks"])
    system_table.columns[0].no_wrap = True
    for name, card in cards.items():
        on = [track.name for track in tracks if track_cells(root, track, {name: card})]
        system_table.add_row(name, card.kind, card.role, ", ".join(on))
    console().print(track_table, "", system_table)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path, file_okay=False))
def init(folder: Path) -> None:
    """Make a new root, with an example track and card."""
    from minutebench.jobs.init import init

    for path in init(folder):
        click.echo(path)
    click.echo(f"\nTry it: minutebench run example --root {shlex.quote(str(folder))}", err=True)


COMMANDS = (run, verify, list_, init, train)

import os
import random
import subprocess
import sys
import time
from typing import NamedTuple

from helpers import COMMAND
from minutebench.tasks.builtin import builtin_tracks

# A child's peak memory starts from its parent's, so a small process stands between the two.
_MEASURE = (
    "import os, subprocess, sys\n"
    "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)\n"
    "_, status, used = os.wait4(child.pid, 0)\n"
    "print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, used.ru_maxrss)"
)


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self):
        return f"{self.cpu:.2f} CPU s, {self.wall:.2f} s on the clock, {self.megabytes:,.0f} MB"


def cpu_seconds(work, repeats=1):
    """Take the least of some runs, counting child processes."""

    def once():
        before = time.process_time() + sum(os.times()[2:4])
        work()
        return time.process_time() + sum(os.times()[2:4]) - before

    return min(once() for _ in range(repeats))


def process(command, repeats=1, expect=0):
    def once():
        started = time.perf_counter()
        measured = subprocess.check_output([sys.executable, "-Sc", _MEASURE, *map(str, command)])
        status, cpu, kilobytes = map(float, measured.split())
        assert status == expect, f"{command} exited with {status}"
        return Cost(cpu, time.perf_counter() - started, kilobytes / 1024)

    return min(once() for _ in range(repeats))


def minutebench(*arguments, **options):
    return process([*COMMAND, *arguments], **options)


def excerpts(count, length, seed=0):
    """Cut distinct passages of about `length` words from QMSum's training references."""
    track = builtin_tracks()["qmsum"]
    words = " ".join(e.references[0] for e in track.task.examples(track.train.meetings)).split()
    chance = random.Random(seed)
    starts = chance.sample(range(len(words) - 2 * length), count)
    return [
        " ".join(words[at : at + chance.randint(length // 2, 3 * length // 2)]) for at in starts
    ]


def qmsum_answers(seed=0):
    ids = builtin_tracks()["qmsum"].ids("single")
    return dict(zip(ids, excerpts(len(ids), 70, seed), strict=True))

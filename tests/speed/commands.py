import json
import sys

from timing import cpu_seconds, minutebench, process, qmsum_answers

from helpers import write_outputs
from minutebench import score


def everyday(folder):
    root, file = ("--root", folder / "root"), write_outputs(folder / "a.jsonl", qmsum_answers())
    yardstick = process([sys.executable, "-c", "import dagster"], repeats=5)
    yield "import dagster", yardstick
    yield "run qmsum, from an empty root", minutebench("run", "qmsum", *root)
    for arguments in (
        ["--help"],
        ["board", "qmsum"],
        ["score", "qmsum", file],
        ["run", "qmsum", *root],
        ["compare", "qmsum", file, "socratic-segenc"],
        ["inputs", "qmsum"],
        ["list"],
    ):
        cost = minutebench(*arguments, repeats=5)
        name = " ".join(word for word in arguments[:2] if isinstance(word, str))
        yield name, f"{cost}: {cost.cpu / yardstick.cpu:.2f} of the import"
    yield "verify qmsum", minutebench("verify", *root)
    answers = qmsum_answers()
    yield (
        "minutebench.score, in Python",
        f"{cpu_seconds(lambda: score('qmsum', answers), 3):.3f} CPU s",
    )


def limits(folder):
    file = folder / "big.jsonl"
    for name, content in {
        "a file of 257 MB": lambda: "x" * (257 * 2**20),
        "one output of 250 MB": lambda: json.dumps(
            {"id": "Bed003/1", "output": "word " * (50 * 2**20)}
        ),
        "250 MB of empty records": lambda: "{}\n" * (83 * 2**20),
    }.items():
        file.write_text(content())
        yield f"refusing {name}", minutebench("score", "qmsum", file, expect=2)


def systems(folder):
    """Each is made by `--limit`, which leaves scoring and Dagster out."""
    tokyo = ["lda", "tfidf", "tfidf-dealt", "random-clusters", "answered-headings", "common-words"]
    for track, system in [("ami", "fusion"), *(("tokyo", name) for name in tokyo)]:
        yield (
            f"{system} on {track}",
            minutebench("run", track, "--system", system, "--limit", 99, "--root", folder),
        )

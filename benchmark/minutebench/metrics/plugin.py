"""A metric that a track can ask for by name, beyond its task's own."""

import math
from collections.abc import Sequence
from typing import ClassVar

from minutebench import plugins
from minutebench.errors import InputError, MinutebenchError
from minutebench.metrics.rouge import rouge


class Metric:
    version: ClassVar[str] = "1"
    """Raised by hand when its values change."""

    def score(
        self, *, outputs: Sequence[str], references: Sequence[Sequence[str]], language: str
    ) -> Sequence[float]:
        """Give one value per example."""
        raise NotImplementedError


class RougeSU4(Metric):
    def score(
        self, *, outputs: Sequence[str], references: Sequence[Sequence[str]], language: str
    ) -> Sequence[float]:
        scores = rouge(
            outputs=outputs, references=references, types=["rougeSU4"], language=language
        )
        return [100 * f1 for f1 in scores["rougeSU4"].f1]


def signature_of(name: str) -> str:
    versions = _load(name).version, plugins.package_version("metrics", name)
    return f"{name}:{','.join(filter(None, versions))}"


def apply(
    name: str, outputs: Sequence[str], references: Sequence[Sequence[str]], language: str
) -> list[float]:
    metric = _load(name)
    try:
        values = list(
            map(float, metric().score(outputs=outputs, references=references, language=language))
        )
        if len(values) != len(outputs) or not all(map(math.isfinite, values)):
            raise ValueError("it must give one finite number per example")
    except Exception as error:
        raise MinutebenchError(
            f"the metric '{name}' failed: {type(error).__name__}: {error}"
        ) from None
    return values


def _load(name: str) -> type[Metric]:
    if name not in plugins.registered("metrics"):
        raise InputError(
            f"metrics: there is no metric '{name}'\n"
            f"  Install its package, or use one of {', '.join(plugins.registered('metrics'))}."
        )
    return plugins.load("metrics", name, Metric)

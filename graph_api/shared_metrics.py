"""One `/metrics` for several workers, any of which may get the request. Each leaves its counts in a file."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from prometheus_client import CollectorRegistry, Metric, write_to_textfile
from prometheus_client.parser import text_string_to_metric_families

_SECONDS = 2


@dataclass(frozen=True)
class SharedMetrics:
    own: CollectorRegistry
    folder: Path
    number: int
    workers: int

    async def keep_published(self) -> None:
        while True:
            self._publish()
            await asyncio.sleep(_SECONDS)

    def collect(self) -> Iterable[Metric]:
        """Returns every worker's samples, under the label `worker`. All come from files, so that none steps back."""
        self._publish()
        merged: dict[str, Metric] = {}
        for number in range(1, self.workers + 1):
            with suppress(OSError):
                for family in text_string_to_metric_families(self._file(number).read_text()):
                    whole = merged.setdefault(
                        family.name, Metric(family.name, family.documentation, family.type)
                    )
                    whole.samples += [
                        s._replace(labels=s.labels | {"worker": str(number)}) for s in family.samples
                    ]
        return merged.values()

    def _publish(self) -> None:
        with suppress(OSError):  # On a full disk they only grow old.
            self.folder.mkdir(exist_ok=True)
            write_to_textfile(str(self._file(self.number)), self.own)

    def _file(self, number: int) -> Path:
        return self.folder / f"{number}.prom"

"""Imports a file that was sent to a running server, and reports on it as it goes."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from memory_graph.imports.files import Understood, understand
from memory_graph.imports.reading import Choices, Json
from memory_graph.imports.storing import Import, ImportTally
from memory_graph.model.conversations import Agent
from memory_graph.progress import Advance
from memory_graph.services import Services

_SECONDS_BETWEEN_REPORTS = 0.25
_MESSAGES_SHOWN = 4
_CHARACTERS_SHOWN = 300


class _Abandoned(Exception):
    """Nobody is following the import any more."""


class Upload:
    def __init__(self, services: Services, agent: Agent, choices: Choices, dry_run: bool) -> None:
        self._services, self._agent, self._choices, self._dry_run = services, agent, choices, dry_run
        self._step: tuple[str, int | None] = ("Reading", None)
        self._done = 0
        self._understood: Json | None = None
        self._abandoned = False

    async def run(self, path: Path) -> Json:
        """Returns the result."""
        # Reading can take minutes, so it has a thread of its own, and leaves the shared ones to turns.
        thread, opened = ThreadPoolExecutor(1, "upload"), ExitStack()
        try:
            file, size = await asyncio.wrap_future(thread.submit(self._read, path, opened))
            return await self._store(file, size)
        finally:
            self._abandoned = True
            thread.submit(opened.close)
            thread.shutdown(wait=False)

    async def reports(self, running: "asyncio.Future[Json]") -> AsyncIterator[Json]:
        """Yields the progress, what was understood, and the result; or raises why there is none.

        Once it is closed the import stops, between two transactions.
        """
        try:
            finished = False
            while not finished:
                finished = bool((await asyncio.wait([running], timeout=_SECONDS_BETWEEN_REPORTS))[0])
                if understood := self._understood:
                    self._understood = None
                    yield {"understood": understood}
                step, total = self._step
                yield {"progress": {"step": step, "done": self._done, "total": total}}
            yield {"result": running.result()}
        finally:
            self._abandoned = True
            # An exception that nobody has asked for would be logged, and it may quote the file.
            running.add_done_callback(lambda ended: ended.cancelled() or ended.exception())

    def _read(self, path: Path, opened: ExitStack) -> tuple[Understood, int]:
        file = opened.enter_context(understand(path, self._choices, self._services.settings, self._progress))
        contents = file.contents()
        self._understood = {"formats": file.formats, **asdict(contents), "sample": _sample(file)}
        return file, contents.size

    async def _store(self, file: Understood, size: int) -> Json:
        tally = ImportTally()
        with self._progress("Comparing" if self._dry_run else "Importing", size) as advance:
            await Import(self._services, self._agent, file, self._dry_run, advance, tally).run()
        model = self._services.background_model(self._agent)
        return {
            "dryRun": self._dry_run,
            "sessions": tally.sessions,
            "messages": tally.messages,
            "facts": tally.facts,
            "knownMessages": tally.known_messages,
            "knownFacts": tally.known_facts,
            "model": model,
            "modelCalls": tally.model_calls if model else 0,
            "remarks": file.remarks.listed(),
        }

    @contextmanager
    def _progress(self, step: str, total: int | None) -> Iterator[Advance]:
        self._step, self._done = (step, total), 0
        yield self._advance

    def _advance(self, units: int) -> None:
        if self._abandoned:
            raise _Abandoned
        self._done += units


def _sample(file: Understood) -> list[Json]:
    """The first messages as they were read, which show a wrong speaker, date or encoding at a glance."""
    return [
        {"user": conversation.user, "role": said.role, "at": said.at, "text": said.text[:_CHARACTERS_SHOWN]}
        for conversation in islice(file.spool.conversations(), 1)
        for said in file.spool.messages(conversation, 0, _MESSAGES_SHOWN)
    ]

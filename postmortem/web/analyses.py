"""Run analyses side by side, each in a process that can be ended, and turn away what would only queue."""

import asyncio
import multiprocessing
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path

from starlette.requests import ClientDisconnect

from postmortem.web import worker
from postmortem.web.errors import Refusal
from postmortem.web.questions import Question

IsAbandoned = Callable[[], Awaitable[bool]]

_POLL_SECONDS = 0.1
_AT_ONCE = max(4, min(16, os.cpu_count() or 1))
"""More than a small machine's cores, so that a paste never waits behind a large upload or two."""
_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload([worker.__name__])


@dataclass
class Analyses:
    causes: Sequence[Path] = ()
    most_waiting: int = 100
    deadline: float = 300
    _admitted: int = 0
    _slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))

    @contextmanager
    def admit(self) -> Iterator[None]:
        if self._admitted >= self.most_waiting:
            raise Refusal(503, f"This server is busy with {self._admitted} other requests. Try again in a minute.")
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def run(self, folder: Path, question: Question, is_abandoned: IsAbandoned) -> str:
        """Raises ClientDisconnect, and ends the analysis, as soon as nobody waits for its answer."""
        async with self._slots:
            if await is_abandoned():
                raise ClientDisconnect
            async with self._started(folder, question) as answer:
                return await self._wait_for(answer, is_abandoned)

    @asynccontextmanager
    async def _started(self, folder: Path, question: Question) -> AsyncIterator[Connection]:
        reading, writing = _CONTEXT.Pipe(duplex=False)
        causes = [str(path.absolute()) for path in self.causes]
        process = _CONTEXT.Process(target=worker.work, args=(str(folder), causes, question, writing), daemon=True)
        with reading, writing:
            await asyncio.to_thread(process.start)
            writing.close()
            try:
                yield reading
            finally:
                process.kill()
                await asyncio.to_thread(process.join)

    async def _wait_for(self, answer: Connection, is_abandoned: IsAbandoned) -> str:
        end = time.monotonic() + self.deadline
        while not await asyncio.to_thread(answer.poll, _POLL_SECONDS):
            if await is_abandoned():
                raise ClientDisconnect
            if time.monotonic() > end:
                raise Refusal(504, f"The analysis took over {self.deadline:.0f} s. Use the command line for it.")
        try:
            succeeded, text = await asyncio.to_thread(answer.recv)
        except EOFError as error:
            raise Refusal(500, "The analysis was stopped, or crashed. The server's output may say why.") from error
        if not succeeded:
            raise Refusal(422, f"{text[:1].upper()}{text[1:]}.")
        return str(text)

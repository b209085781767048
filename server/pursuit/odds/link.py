"""The service's end of the worker. It loads no numpy."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from pursuit.language import Language, current

STUCK = 60.0
"""Seconds after which a worker that has not answered is replaced."""
WORKER_ARGUMENTS = ["-P", "-m", "pursuit.odds.worker"]
"""For Python, or for the packed app, which knows them too."""

_log = logging.getLogger(__name__)


class WorkerLink:
    """`odds.worker`, started when first needed and again if it dies. One thread does all the waiting."""

    def __init__(self) -> None:
        self.closed = False
        self._thread = ThreadPoolExecutor(1, "odds")
        self._starting = threading.Lock()
        self._writing = threading.Lock()
        self._interruptible: IO[bytes] | None = None
        """The worker's input, while it has a job that gives way."""
        self._process: subprocess.Popen[bytes] | None = None

    async def ask(self, job: str, *arguments: object, gives_way: bool = False) -> Any:
        """Return what the worker's function `job` returns, or None if it fails or the link is closed.

        It runs in the caller's language.
        A job that `gives_way` takes a `clock`, and also comes to None if it is interrupted.
        """
        if self.closed:
            return None
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, self._exchange, (job, arguments, current(), gives_way)
        )

    def start(self) -> None:
        """Start the worker now, so that the first request does not wait for it."""
        self._thread.submit(self._running)

    def interrupt(self) -> None:
        """Stop the job in hand, if it gives way. This never waits, and may miss one that is still being sent."""
        if self._writing.acquire(blocking=False):
            with suppress(OSError, ValueError):
                if self._interruptible:
                    self._interruptible.write(pickle.dumps(None))
                    self._interruptible.flush()
            self._interruptible = None
            self._writing.release()

    def close(self) -> None:
        with self._starting:
            self.closed = True
            if self._process:
                self._process.kill()
        self._thread.shutdown()
        self._discard()

    def _exchange(self, request: tuple[str, tuple[object, ...], Language, bool]) -> Any:
        try:
            if not (process := self._running()):
                return None
            assert process.stdin
            assert process.stdout
            watchdog = threading.Timer(STUCK, process.kill)
            watchdog.daemon = True
            watchdog.start()
            try:
                with self._writing:
                    pickle.dump(request, process.stdin)
                    process.stdin.flush()
                    self._interruptible = process.stdin if request[-1] else None
                return pickle.load(process.stdout)
            finally:
                watchdog.cancel()
                self._interruptible = None
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            if not self.closed:
                _log.warning("The odds worker stopped (%r). Play goes on, and the next request starts another.", error)
            self._discard()
            return None

    def _running(self) -> "subprocess.Popen[bytes] | None":
        with self._starting:
            if self._process and self._process.poll() is not None:
                self._discard()
            if not self._process and not self.closed:
                self._process = subprocess.Popen(
                    [sys.executable, *WORKER_ARGUMENTS],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                    # In a group of its own, it does not hear the terminal's Ctrl-C.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            return self._process

    def _discard(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes its pipes and reaps it.
            with suppress(OSError), process:
                process.kill()

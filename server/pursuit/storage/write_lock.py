"""Keeps commits and checkpoints apart. Before 3.51.3, SQLite can corrupt a file if the two overlap."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

from pursuit.storage.faults import CannotLock

BUSY_SECONDS = 5


class WriteLock:
    """Orders this program's threads and, given a `file`, other programs too."""

    def __init__(self, file: Path | None = None) -> None:
        self._threads = threading.Lock()
        self._file = file

    @contextmanager
    def held(self) -> Iterator[None]:
        """Raises `CannotLock` if the file cannot be opened, or another program holds it for `BUSY_SECONDS`."""
        with self._threads, ExitStack() as stack:
            if self._file:
                try:
                    # `FileLock` would truncate the file each time, which costs more than the commit.
                    descriptor = stack.enter_context(self._file.open("ab", buffering=0)).fileno()
                    _lock(descriptor)
                except OSError as error:
                    raise CannotLock(error) from error
                stack.callback(unlock_descriptor, descriptor)
            yield


def _lock(descriptor: int) -> None:
    deadline = time.monotonic() + BUSY_SECONDS
    while not lock_descriptor(descriptor, blocking=False):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.002)

"""Renaming files so that a power cut or a virus scanner cannot undo it."""

import os
import time
from contextlib import suppress
from pathlib import Path

_RETRY_SECONDS = (0.05, 0.1, 0.25, 0.5, 1.0)


def move(source: Path, target: Path) -> None:
    """Rename a file, over any that is there. Its contents must be on the disk already, as a closed database's are."""
    # On Windows, a scanner or an indexer holds a fresh file for a moment.
    for pause in (*_RETRY_SECONDS, None):
        try:
            source.replace(target)
            break
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)
    with suppress(OSError):  # Windows, and some network drives, cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

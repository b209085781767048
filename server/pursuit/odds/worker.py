"""The process that works out odds for the service. Requests and answers are pickles on its standard streams."""

import os
import pickle
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, BinaryIO

# On Windows, loading a native library hangs while another thread is reading a piped standard input. So numpy is loaded
# before that thread starts, and the pipe is moved aside for the sake of solvers that are loaded later.
import numpy  # noqa: F401

from pursuit.language import Language, use_language
from pursuit.odds.forecast import forecast
from pursuit.odds.standing import odds_of
from pursuit.odds.tuning import tune


class _Overtaken(Exception):
    """Something else has been asked for, so this job gives way."""


def main() -> None:
    """Answer requests until the service's end of the pipe closes. A request of None only interrupts."""
    requests: SimpleQueue[tuple[str, tuple[Any, ...], Language, bool] | None] = SimpleQueue()
    incoming, outgoing = _private_pipes()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    jobs: dict[str, Any] = {"forecast": forecast, "odds_of": odds_of, "tune": tune}

    def wary_clock() -> float:
        if not requests.empty():
            raise _Overtaken
        return monotonic()

    while True:
        if not (request := requests.get()):
            continue
        job, arguments, language, gives_way = request
        use_language(language)
        try:
            answer = jobs[job](*arguments, clock=wary_clock) if gives_way else jobs[job](*arguments)
        except _Overtaken:
            answer = None
        except Exception:
            traceback.print_exc()
            answer = None
        try:
            pickle.dump(answer, outgoing)
            outgoing.flush()
        except OSError:
            os._exit(0)


def _private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Take the pipes off the standard streams, where a ruleset that prints would garble an answer."""
    pipes = os.fdopen(os.dup(sys.stdin.fileno()), "rb"), os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (sys.stdin, sys.stdout):
        os.dup2(nothing, stream.fileno())
    return pipes


def _listen(incoming: BinaryIO, requests: SimpleQueue[Any]) -> None:
    """However the service ends, its end of the pipe closes. This thread then ends the worker, even mid-job."""
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()

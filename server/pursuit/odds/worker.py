"""The process that works out odds for the service. Requests and answers are pickles on its standard streams."""

import os
import pickle
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import Any


def main() -> None:
    requests: SimpleQueue[tuple[str, tuple[Any, ...]]] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)

    # Loading numpy takes a while, and by now the listener is already watching for the service's end.
    from pursuit.odds.forecast import forecast
    from pursuit.odds.standing import odds_of

    jobs: dict[str, Any] = {"forecast": forecast, "odds_of": odds_of}
    while True:
        job, arguments = requests.get()
        try:
            answer = jobs[job](*arguments)
        except Exception:
            traceback.print_exc()
            answer = None
        try:
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


def _listen(requests: SimpleQueue[Any]) -> None:
    """However the service ends, its end of the pipe closes. This thread then ends the worker, even mid-job."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()

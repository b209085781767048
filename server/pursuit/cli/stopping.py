"""The ways in which the system asks a program to stop, other than Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable

_CLOSE_EVENTS = (2, 5, 6)
"""On Windows: the window is closed, the user logs off, the system shuts down."""
_handlers: list[object] = []
"""Windows keeps only a handler's address, so it must not be freed."""


def on_stop_request(stop: Callable[[], None]) -> None:
    """Call `stop`, perhaps in another thread, on the first request to end the program or close its terminal."""
    if threading.current_thread() is not threading.main_thread():
        return
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

    def signalled(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        stop()

    for number in numbers:
        if signal.getsignal(number) is not signal.SIG_IGN:  # As `nohup` leaves it.
            signal.signal(number, signalled)
    if sys.platform == "win32":
        import ctypes

        def closing(event: int) -> bool:
            if event in _CLOSE_EVENTS:
                stop()
                # Windows ends the program as soon as this returns, so it waits for the program to end by itself.
                threading.Event().wait()
            return False

        _handlers.append(handler := ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(closing))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)

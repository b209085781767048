"""Messages as websocket frames. A server's frames are not masked, so the same bytes serve every socket."""

import zlib
from collections.abc import Iterable, Iterator

from websockets.frames import Frame, Opcode

FRAGMENT_BYTES = 100_000
"""A longer message goes in fragments, so that a socket never needs a copy of more than one."""


class Message:
    """Encoded JSON, which is framed and compressed at most once however many peers are sent it."""

    def __init__(self, payload: bytes) -> None:
        self._payload = payload
        self._frames: dict[bool, list[bytes]] = {}

    def frames(self, *, compress: bool) -> list[bytes]:
        if compress not in self._frames:
            short = not compress and len(self._payload) <= FRAGMENT_BYTES
            frames = [_frame(Opcode.TEXT, self._payload)] if short else frames_of([self._payload], compress=compress)
            self._frames[compress] = list(filter(None, frames))
        return self._frames[compress]


def frames_of(pieces: Iterable[bytes], *, compress: bool) -> Iterator[bytes]:
    """Frame the JSON that these pieces make up, as text or as zlib in a binary message.

    It reads no further ahead than it must. A piece that completes no frame yields `b""`, so the caller can pause.
    """
    opcode, pending = Opcode.BINARY if compress else Opcode.TEXT, b""
    for piece in _deflated(pieces) if compress else pieces:
        start = 0
        while len(pending) + len(piece) - start > FRAGMENT_BYTES:
            end = start + FRAGMENT_BYTES - len(pending)
            yield _frame(opcode, pending + piece[start:end], last=False)
            opcode, pending, start = Opcode.CONT, b"", end
        pending += piece[start:]
        yield b""
    yield _frame(opcode, pending)


def _frame(opcode: Opcode, data: bytes, *, last: bool = True) -> bytes:
    return Frame(opcode, data, fin=last).serialize(mask=False)


def _deflated(pieces: Iterable[bytes]) -> Iterator[bytes]:
    # A 16 kB window holds a usual update whole, and keeps the compressor of a stalled socket under 100 kB.
    compressor = zlib.compressobj(level=3, wbits=14, memLevel=5)
    for piece in pieces:
        for start in range(0, len(piece) + 1, FRAGMENT_BYTES):
            yield compressor.compress(piece[start : start + FRAGMENT_BYTES])
    yield compressor.flush()

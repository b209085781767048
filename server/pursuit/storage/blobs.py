"""Compression and checksums for what is stored."""

import sqlite3
import zlib

from msgspec import msgpack

from pursuit.language import tr_later

MAX_BYTES = 32_000_000
"""For a table's state, or for one command's events, as JSON."""


class Damaged(sqlite3.DatabaseError):
    """What was stored cannot be read back. `fault` is marked with `tr_later`, since logs keep the English."""

    sqlite_errorname = "SQLITE_CORRUPT"

    def __init__(self, fault: str, **values: object) -> None:
        super().__init__(fault.format_map(values))
        self.fault, self.values = fault, values


def pack(data: bytes, base: bytes = b"") -> bytes:
    """Compress `data`. Whatever it has in common with `base` takes almost no room."""
    # Setting up zlib's usual 256 kB of tables would take longer than compressing a small step.
    small = len(data) < 8000
    compressor = zlib.compressobj(level=1, wbits=14, memLevel=5, zdict=base) if small else zlib.compressobj(zdict=base)
    return compressor.compress(data) + compressor.flush()


def unpack(blob: bytes, base: bytes = b"") -> bytes:
    """Reverse `pack`, given the same `base`. Raises `Damaged` if the blob is garbled, or holds over `MAX_BYTES`."""
    decompressor = zlib.decompressobj(zdict=base)
    try:
        data = decompressor.decompress(blob, MAX_BYTES + 1)
    except (zlib.error, TypeError) as error:
        raise Damaged(tr_later("a stored value is garbled")) from error
    if not decompressor.eof:
        raise Damaged(tr_later("a stored value is cut short or too long"))
    return data


def checksum(*values: object) -> int:
    return zlib.crc32(msgpack.encode(values))

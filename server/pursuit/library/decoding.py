"""A user's file, as text."""

from pursuit.kit.fields import MAX_FILE_BYTES

# Given every encoding to choose from, a short file with one accent is often read in the wrong one.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


def text_of(content: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, without the byte order mark. Never raises, whatever the bytes."""
    import chardet  # Slow to import, and seldom needed.

    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_FILE_BYTES)["encoding"]
    return content.decode(encoding or "cp1252", errors="replace")

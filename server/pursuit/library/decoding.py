"""A user's file, as text."""


def text_of(content: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, without the byte order mark. Never raises, whatever the bytes."""
    from bs4 import UnicodeDammit  # Slow to import, and seldom needed.

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""

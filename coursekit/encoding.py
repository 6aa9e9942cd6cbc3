"""Text from other people's programs."""

from bs4 import UnicodeDammit


def decode(content: bytes, legacy: str = "cp1252") -> str:
    """Unicode, or the ``legacy`` encoding that Windows would have used instead."""
    return UnicodeDammit(content, user_encodings=["utf-8", legacy]).unicode_markup or ""


def well_formed(text: str) -> str:
    """Without the lone surrogates that JSON allows and UTF-8 does not."""
    return text.encode(errors="replace").decode()

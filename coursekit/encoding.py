"""Text that comes from other people's programs, and names that pass through the system."""

import codecs
import os


def decode(content: bytes, legacy: str = "cp1252") -> str:
    """Unicode, or the ``legacy`` encoding that Windows would have used instead."""
    from bs4 import UnicodeDammit

    if content in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):
        return ""  # which the library would report as a failure
    return UnicodeDammit(content, user_encodings=["utf-8", legacy]).unicode_markup or ""


def well_formed(text: str) -> str:
    """Without the lone surrogates that JSON allows and UTF-8 does not."""
    return text.encode(errors="replace").decode()


def from_system(name: str) -> str:
    """A file's name or an argument as text. In the C locale, its accents arrive as bytes."""
    return name.encode(errors="surrogateescape").decode(errors="surrogateescape")


def to_system(name: str) -> str:
    """``name`` as part of a path, spelt in UTF-8 whatever the locale."""
    return os.fsdecode(name.encode(errors="surrogateescape"))

"""From bytes in any encoding to UTF-8. ASCII with line feeds is not even copied."""

import logging
import re

from roclab.reading.formats.grid import not_a_table

START_CHARACTERS = 16 * 1024

# It would warn on standard error about bytes that we go on to refuse.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def to_utf8(data: bytes) -> bytes:
    """Give the text in UTF-8, with every line ended by a line feed."""
    if not data.isascii():
        from bs4 import UnicodeDammit  # Slow to import, and ASCII leaves it nothing to detect.

        text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
        data = (text or "").encode(errors="replace")
    if b"\0" in data:
        raise not_a_table()
    return re.sub(rb"\r+\n|\r", b"\n", data) if b"\r" in data else data


def start_of(text: bytes) -> str:
    """Decode the first characters of UTF-8, which take up to four bytes each."""
    return text[: 4 * START_CHARACTERS].decode(errors="ignore")[:START_CHARACTERS]

"""From bytes in any encoding to UTF-8. It stays bytes, so that a large file is not copied."""

import logging
import re

from roclab.reading.formats.grid import not_a_table

START_BYTES = 16 * 1024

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
    """Decode the first bytes of UTF-8, without a character that they cut in two."""
    return text[:START_BYTES].decode(errors="ignore")

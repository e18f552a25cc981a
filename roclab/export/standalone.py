"""What an HTML file needs in order to work alone, from disk and with no network."""

import base64
import gzip
import json
from functools import cache

from roclab.explorer import PLOTLY, script, stylesheet


def packed(content: object) -> str:
    """Compress data for static/packed.js. The same data gives the same text."""
    text = json.dumps(content, separators=(",", ":"), allow_nan=False)
    return _compressed(text.encode(), level=4)  # Level 6 takes twice as long, to save 3%.


@cache
def assets() -> dict[str, object]:
    """Give what standalone.html takes: our CSS and modules, and plotly.js."""
    plotly = _compressed(PLOTLY.read_bytes(), level=6)
    return {"stylesheet": stylesheet(), "modules": script(), "plotly": plotly}


def _compressed(data: bytes, level: int) -> str:
    return base64.b64encode(gzip.compress(data, level, mtime=0)).decode()

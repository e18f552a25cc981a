"""What an HTML file needs in order to work alone, from disk and with no network."""

import base64
import gzip
import json
from functools import cache

from roclab.explorer import PLOTLY, STATIC, stylesheet


def packed(content: object) -> str:
    """Compress data for static/packed.js. The same data gives the same text."""
    return _compressed(json.dumps(content, separators=(",", ":"), allow_nan=False).encode())


@cache
def assets() -> dict[str, object]:
    """Give what standalone.html takes: our CSS and modules, and plotly.js."""
    # A page opened from disk cannot import files, so each module becomes a data address.
    sources = {
        f"roclab/{path.name}": path.read_bytes().replace(b'from "./', b'from "roclab/')
        for path in sorted(STATIC.glob("*.js"))
    }
    modules = {
        name: "data:text/javascript;base64," + base64.b64encode(source).decode()
        for name, source in sources.items()
    }
    plotly = _compressed(PLOTLY.read_bytes())
    return {"stylesheet": stylesheet(), "modules": {"imports": modules}, "plotly": plotly}


def _compressed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()

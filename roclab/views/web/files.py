"""Serves our modules and plotly.js, which a browser may keep for a year, and QR codes."""

import gzip
import io
from functools import cache
from hashlib import sha256

import segno
from starlette.requests import Request
from starlette.responses import Response

from roclab import explorer

FOLDER = "roclab"
QR_CODE = f"{FOLDER}/qr.svg"
OURS, PLOTLY = "roclab.js", explorer.PLOTLY.name
STAND_INS = ("BidiComponent", "Html")  # For these modules of Streamlit's: see preload.py.
_IMMUTABLE = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


def address_of(name: str) -> str:
    """Give a script's address, which changes with its content.

    It is relative to the page's, since a proxy may add a path that the server does not know.
    """
    return f"{FOLDER}/{_scripts()[name][0]}/{name}"


async def script(request: Request) -> Response:
    """Serve a script, if the address names its present version."""
    version, content = _scripts().get(request.path_params["name"], (None, b""))
    if version != request.path_params["version"]:
        return Response(status_code=404)
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(content, 200, _IMMUTABLE, "text/javascript")
    headers = _IMMUTABLE | {"Content-Encoding": "gzip"}
    return Response(_compressed(content), 200, headers, "text/javascript")


def qr_code(request: Request) -> Response:
    """Draw the QR code of the text in the query's `of`."""
    picture = io.BytesIO()
    try:
        code = segno.make_qr(request.query_params.get("of", ""))
    except segno.DataOverflowError:
        return Response(status_code=414)
    code.save(picture, "svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@cache
def _scripts() -> dict[str, tuple[str, bytes]]:
    """Give each script's version and content."""
    scripts = {OURS: explorer.script().encode(), PLOTLY: explorer.PLOTLY.read_bytes()}
    for name in STAND_INS:
        scripts[f"{name}.js"] = f'export default (await import("{name}")).default;'.encode()
    return {name: (sha256(each).hexdigest()[:12], each) for name, each in scripts.items()}


@cache
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6)

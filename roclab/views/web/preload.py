"""Has a browser fetch the first screen's modules while Streamlit is still starting in it.

Otherwise each one is asked for only when the one that imports it has arrived.
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

import streamlit
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roclab.views.web.files import OURS, address_of

_FRONTEND = Path(streamlit.__file__).parent / "static"
# Streamlit's modules for the explorer, its style and the widgets around it. One that Streamlit
# renames is only fetched later.
_ELEMENTS = (
    "BidiComponent",
    "Html",
    "FileUploader",
    "Selectbox",
    "DownloadButton",
    "ButtonGroup",
    "Button",
)
_LINK = '<link rel="modulepreload" fetchpriority="low" href="{}">'
_IMPORT = re.compile(r'(?:from|import) ?"\./([\w.-]+\.js)"')


class PreloadModules:
    """ASGI middleware that adds `modulepreload` links to the head of Streamlit's page.

    A Link header would be simpler, but so long a one can overflow a proxy's buffer.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_page(scope):
            await self.app(scope, receive, send)
            return

        async def send_with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                del headers["Content-Length"], headers["ETag"], headers["Last-Modified"]
            elif "body" in message:
                message["body"] = message["body"].replace(b"</head>", _links() + b"</head>", 1)
            await send(message)

        del MutableHeaders(scope=scope)["Accept-Encoding"]
        await self.app(scope, receive, send_with_links)


def _is_page(scope: Scope) -> bool:
    """Say whether a browser is opening a page. A report that it downloads has an extension."""
    if scope.get("method") != "GET" or PurePosixPath(scope["path"]).suffix:
        return False
    return "text/html" in Headers(scope=scope).get("Accept", "")


@cache
def _links() -> bytes:
    theirs = _with_imports(
        p for name in _ELEMENTS for p in _FRONTEND.glob(f"static/js/{name}.*.js")
    )
    addresses = [path.relative_to(_FRONTEND).as_posix() for path in theirs]
    return "".join(map(_LINK.format, [*addresses, address_of(OURS)])).encode()


def _with_imports(modules: Iterable[Path]) -> list[Path]:
    found = list(modules)
    for module in found:
        imported = (module.with_name(name) for name in _IMPORT.findall(module.read_text("utf-8")))
        found += [path for path in dict.fromkeys(imported) if path not in found and path.exists()]
    return found

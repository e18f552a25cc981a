"""Has a browser fetch the first screen's modules while Streamlit is still starting in it.

Otherwise each one is asked for only when the one that imports it has arrived.
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

import streamlit
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from roclab.views.web.files import OURS, STAND_INS, address_of

_FRONTEND = Path(streamlit.__file__).parent / "static"
# Streamlit's modules for the widgets around the explorer. One that it renames is fetched later.
_WIDGETS = ("FileUploader", "Selectbox", "DownloadButton", "ButtonGroup", "Button")
_LINK = '<link rel="modulepreload" fetchpriority="low" href="{}">'
_SCRIPT = '<script type="module" src="{}"></script>'
_IMPORT = re.compile(r'(?:from|import) ?"\./([\w.-]+\.js)"')


class PreloadModules:
    """ASGI middleware that adds `modulepreload` links and an import map to Streamlit's page.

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
                page = message["body"].replace(b"<script", _import_map() + b"<script", 1)
                message["body"] = page.replace(b"</head>", _links() + b"</head>", 1)
            await send(message)

        del MutableHeaders(scope=scope)["Accept-Encoding"]
        await self.app(scope, receive, send_with_links)


def _is_page(scope: Scope) -> bool:
    """Say whether a browser is opening a page. A report that it downloads has an extension."""
    if scope.get("method") != "GET" or PurePosixPath(scope["path"]).suffix:
        return False
    return "text/html" in Headers(scope=scope).get("Accept", "")


@cache
def _import_map() -> bytes:
    """Put stand-ins in place of the modules that draw the counts, so that those are drawn first.

    Even for a module that has run, `import()` takes a task for each level of its imports, and by
    then Streamlit is drawing all the widgets. A stand-in has run ahead and has no imports.
    """
    imports: dict[str, str] = {}
    for name in STAND_INS:
        for path in _files_of([name]):
            imports |= {name: _address(path), _address(path): f"./{address_of(f'{name}.js')}"}
    return f'<script type="importmap">{json.dumps({"imports": imports})}</script>'.encode()


@cache
def _links() -> bytes:
    theirs = map(_address, _with_imports(_files_of([*STAND_INS, *_WIDGETS])))
    stand_ins = (_SCRIPT.format(address_of(f"{name}.js")) for name in STAND_INS)
    return "".join([*map(_LINK.format, [address_of(OURS), *theirs]), *stand_ins]).encode()


def _files_of(names: Iterable[str]) -> list[Path]:
    return [path for name in names for path in _FRONTEND.glob(f"static/js/{name}.*.js")]


def _address(module: Path) -> str:
    return f"./{module.relative_to(_FRONTEND).as_posix()}"


def _with_imports(modules: Iterable[Path]) -> list[Path]:
    found = list(modules)
    for module in found:
        imported = (module.with_name(name) for name in _IMPORT.findall(module.read_text("utf-8")))
        found += [path for path in dict.fromkeys(imported) if path not in found and path.exists()]
    return found

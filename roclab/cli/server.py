"""Starts the dashboard."""

import os
import runpy
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from urllib.parse import quote

from roclab.api.settings import system_language
from roclab.cli.terminal import echo
from roclab.language import Message, Translator, Verbatim
from roclab.language.refusal import Refusal
from roclab.resources import HOME

_USUAL_PORTS = range(8501, 8601)
_EVERY_INTERFACE = ("0.0.0.0", "::")


def serve(host: str, port: int | None, *, open_browser: bool, language: str | None) -> None:
    port = _free_port(host, port)
    _ = Translator(language or system_language())
    local = "localhost" if host in _EVERY_INTERFACE else host
    address = f"http://{f'[{local}]' if ':' in local else local}:{port}/"
    if path := os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/"):
        address += f"{quote(path)}/"
    address += f"?lang={language}" if language else ""

    def announce() -> None:
        while not _answers(local, port):
            time.sleep(0.1)
        lines = [_("ROC Lab is at {address} (Ctrl+C stops it).", address=Verbatim(address))]
        if host in _EVERY_INTERFACE:
            number = Verbatim(port)
            lines.append(_("Others can open port {port} of this computer's address.", port=number))
        with suppress(Refusal):  # The page is served even with nowhere to say so.
            echo("\n".join(lines))
        if open_browser:
            webbrowser.open(address)

    threading.Thread(target=announce, daemon=True).start()
    # Streamlit's own welcome would ask another host for this machine's public address.
    sys.argv = ["streamlit", "run", str(HOME / "app.py"), "--logger.hideWelcomeMessage=true"]
    sys.argv += ["--server.headless=true", f"--server.address={host}", f"--server.port={port}"]
    runpy.run_module("streamlit", run_name="__main__", alter_sys=False)


def _free_port(host: str, wanted: int | None) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
        else:
            return port
    message = Message(
        "Cannot listen on {host}, port {port}: {reason}. Choose another with --host or --port.",
        host=host,
        port=Verbatim(port),
        reason=Verbatim(reason),
    )
    raise Refusal(message)


def _answers(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True

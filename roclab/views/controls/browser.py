"""The link with our code in the browser: what is sent to it, and what it reports."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import streamlit as st
from streamlit.components import v2

from roclab.hosting import addresses
from roclab.views.controls import uploads
from roclab.views.state.reports import BrowserReport
from roclab.views.state.session import part, session
from roclab.views.web.files import OURS, PLOTLY, QR_CODE, address_of

_LOADER = """
export default async function (component) {
  const { load } = await import(new URL(component.data.script, location.href));
  await load(component.data.module).render?.(component);
}"""
_PAGE = "page"


def mount(data: dict[str, Any], key: str, module: str = "streamlit.js", **options: Any) -> None:
    files = {"script": address_of(OURS), "module": module, "plotly": address_of(PLOTLY)}
    # Plotly's layout breaks inside a shadow DOM.
    component = v2.component("roclab", js=_LOADER, isolate_styles=False)
    component(data=data | files, key=key, **options)


def listen(name: str, listener: Callable[[BrowserReport], None]) -> str:
    """Hear the reports that are addressed to a name, even after the page has changed."""
    session().listeners[name] = listener
    return name


def begin_page() -> None:
    """Have the browser load what the explorer needs while the rest of the page is being made."""
    mount({}, "warm-up", "explorer.js")


def finish_page(query: Mapping[str, str]) -> None:
    """Write the address. This part is on every page, so all reports come through it."""
    data = {
        "query": urlencode(query),
        "language": query["lang"],
        "session": session().id,
        "boxes": uploads.filled(),
        "hosts": part("hosts", _public_hosts),
        "qr_code": QR_CODE,
        "heard": session().last_report_at,
        "run": uuid4().hex,
        "settled": _state("settle"),
    }
    ignored = dict.fromkeys(("on_settle_change", "on_left_behind_change"), lambda: None)
    mount(data, _PAGE, "page.js", on_report_change=_deliver_report, **ignored)


def boxes_left_behind() -> list[str]:
    """Name, once, the boxes that held files before the page was reloaded."""
    told = _state("left_behind") or {}
    if told.get("session") != session().id or session().parts.get("left-behind") == told:
        return []
    session().parts["left-behind"] = told
    return list(told["boxes"])


def _state(name: str) -> Any:
    return (st.session_state.get(_PAGE) or {}).get(name)


def _deliver_report() -> None:
    """Call a report's listener. A new run may cut that short, and the report then comes again."""
    report: BrowserReport = _state("report") or BrowserReport()
    visitor = session()
    if report.get("at", 0) > visitor.last_report_at:
        if listener := visitor.listeners.get(report.get("to", "")):
            listener(report)
        visitor.last_report_at = report["at"]


def _public_hosts() -> list[str]:
    """List the hosts at which others can open this page: its own, unless that is only local."""
    host = urlsplit(st.context.url or "").hostname or "localhost"
    if addresses.is_loopback(host) or host in addresses.EVERY_INTERFACE:
        return addresses.public_hosts(st.get_option("server.address") or "")
    return [addresses.in_url(host)]

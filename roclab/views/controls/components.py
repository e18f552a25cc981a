"""Puts the explorer and our figures on a Streamlit page."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import plotly
import streamlit as st
from streamlit.components import v1, v2

from roclab.explorer import PLOTLY, STATIC, Payload
from roclab.language.quantities import THRESHOLD
from roclab.presentation.figures.style import Figure, as_text, height_of
from roclab.presentation.markup import render
from roclab.views.controls import widgets
from roclab.views.state.session import Settings, derived, settings_of, translator, visit, workbench

_LOADER = """
export default async function (component) {
  const { render } = await import(new URL(component.data.module, location.href));
  await render(component);
}"""

# st.query_params would add a step to the browser's history at every move of θ.
_ADDRESS = """
export default function ({ data }) {
  document.documentElement.lang = data.language;
  history.replaceState(history.state, "", `?${data.query}`);
}"""


@dataclass
class _Sent:
    """An explorer's data, and the θ that the browser is known to be at."""

    data: dict[str, Any]
    stops: set[float]
    threshold: float | None


def threshold_of(settings: Settings, default: float) -> float:
    return settings.get("theta", default, THRESHOLD.parse)


def explorer(
    inputs: object, threshold: float | None, settings: Settings, make: Callable[[], Payload]
) -> None:
    """Show an explorer that keeps its θ in `settings`. It is made anew when `inputs` change."""
    view = settings_of("view")
    switches = {
        name: widgets.chosen(view, name, (False, True), False)
        for name in ("actual_rows", "percent")
    }

    def send() -> _Sent:
        payload = make()
        data = {"kind": "explorer", "id": uuid4().hex, "view": dict(switches)}
        stops = set(map(float, payload["stops"]["thresholds"]))
        return _Sent(data | {"payload": _json(payload)}, stops, threshold)

    inputs = (inputs, visit().language)
    sent = derived("explorer", inputs, send)
    if sent.threshold != threshold or sent.data["view"] != switches:
        workbench().pop("explorer", None)
        sent = derived("explorer", inputs, send)
    key = f"explorer-{settings.id}"

    def hear() -> None:
        state = st.session_state[key].get("state") or {}
        heard = {name: bool(state.get(name)) for name in switches}
        view.values |= heard
        sent.data["view"] = heard
        if state.get("threshold") is not None:
            settings.values["theta"] = moved = float(state["threshold"])
            # The table is sent again for a typed θ, or if it replaced the one that was moved.
            is_shown = moved in sent.stops and state.get("id") == sent.data["id"]
            sent.threshold = moved if is_shown else None

    _mount(sent.data, key=key, on_state_change=hear)


def charts(
    slot: str, inputs: object, make: Callable[[], Mapping[str, Figure]], height: int
) -> None:
    """Show figures under their titles, two abreast where there is room."""

    def send() -> dict[str, Any]:
        figures = make()
        sizes = [(title, height_of(figure, height)) for title, figure in figures.items()]
        return _with_figures(render("charts.html", translator(), charts=sizes, first=0), figures)

    _mount(derived(f"charts-{slot}", (inputs, visit().language), send), key=f"charts-{slot}")


def image_downloads(figures: Mapping[str, Figure]) -> None:
    saves = [
        {
            "title": title,
            "heading": as_text(title, 70),
            "filename": re.sub(r"\W+", "-", title.lower()).strip("-"),
            "size": height_of(figure, 640),
        }
        for title, figure in figures.items()
    ]
    _mount(_with_figures(render("saves.html", translator(), saves=saves), figures), key="saves")


def set_address(query: Mapping[str, str]) -> None:
    data = {"query": urlencode(query), "language": query["lang"], "run": uuid4().hex}
    v2.component("roclab_address", js=_ADDRESS)(data=data, key="set-address")


def _with_figures(html: str, figures: Mapping[str, Figure]) -> dict[str, Any]:
    drawn = _json(list(figures.values()))
    return {"id": sha256((html + drawn).encode()).hexdigest(), "html": html, "figures": drawn}


def _json(content: object) -> str:
    """Write data once; as a string it costs next to nothing to send again."""
    return json.dumps(content, separators=(",", ":"), allow_nan=False)


def _mount(data: dict[str, Any], **options: Any) -> None:
    # A declared folder is served at component/<name>/ and cached hard, hence the versions.
    ours = v1.declare_component(f"static-{_fingerprint()}", path=STATIC)
    theirs = v1.declare_component(f"plotly-{plotly.__version__}", path=PLOTLY.parent)
    files = {
        "module": f"component/{ours.name}/streamlit.js",
        "plotly": f"component/{theirs.name}/{PLOTLY.name}",
    }
    # Plotly's layout breaks inside a shadow DOM.
    v2.component("roclab", js=_LOADER, isolate_styles=False)(data=data | files, **options)


@cache
def _fingerprint() -> str:
    sources = b"".join(path.read_bytes() for path in sorted(STATIC.glob("*.js")))
    return sha256(sources).hexdigest()[:12]

"""A figure as it is saved: dark on white, under its title and over a caption of what it shows."""

import textwrap

from roclab.presentation.figures.style import Figure, Options, Trace, as_text, height_of
from roclab.presentation.section import Chart

_SIZE, _TITLE, _LINE, _EDGE = 640, 46, 17, 12  # Pixels.
_LETTERS_A_LINE = 96
_BETWEEN_PARTS = " · "
_INK = "#222"


def to_picture(chart: Chart) -> Figure:
    drawn = (chart.for_print or chart.make)()
    layout, size = drawn["layout"], height_of(drawn, _SIZE)
    lines = [as_text(line, 200) for text in chart.captions for line in _lines(text)]
    below = 16 + _LINE * len(lines)
    margin = layout["margin"]
    caption = {
        "text": "<br>".join(lines),
        "font": {"size": 13, "color": "#555"},
        "align": "left",
        "showarrow": False,
        "xref": "paper",
        "x": 1,
        "xanchor": "right",
        "yref": "paper",
        "y": 0,
        "yanchor": "top",
        "yshift": -margin["b"] - 6,
    }
    # Plotly keeps room for a title, above an axis that grows with its labels, only where the
    # margin that it is given is too small for that title.
    grows = layout["xaxis"].get("side") == "top" and layout["xaxis"]["automargin"]
    top = _EDGE if grows else margin["t"] + _TITLE
    saved: Options = {
        "width": size + 120,
        "height": size + _TITLE + below,
        "paper_bgcolor": "white",
        "font": layout["font"] | {"color": _INK, "family": "Arial, Helvetica, sans-serif"},
        "title": {
            "text": as_text(chart.title, 70),
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 14, "b": 14},
            "yref": "container",
            "automargin": True,
        },
        "margin": margin | {"t": top, "r": margin["r"] + 14, "b": margin["b"] + below},
        "annotations": [*layout.get("annotations", ()), caption],
    }
    return {"data": [_in_ink(trace) for trace in drawn["data"]], "layout": layout | saved}


def _lines(caption: str) -> list[str]:
    """Break a caption between its parts, so that a condition stays with its number."""
    lines: list[str] = []
    for part in caption.split(_BETWEEN_PARTS):
        if lines and len(joined := lines[-1] + _BETWEEN_PARTS + part) <= _LETTERS_A_LINE:
            lines[-1] = joined
        else:
            lines += textwrap.wrap(part, _LETTERS_A_LINE)
    return lines


def _in_ink(trace: Trace) -> Trace:
    """Plotly overlooks that a cell's colour is translucent, and would write in white on it."""
    if trace["type"] != "heatmap" or "textfont" not in trace:
        return trace
    return trace | {"textfont": trace["textfont"] | {"color": _INK}}

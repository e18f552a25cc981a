"""ROC and precision-recall curves."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

import metrics
from roclab.evaluation.sampling import MOST_POINTS, spread_along
from roclab.language import Translator, numerals
from roclab.presentation.figures import style
from roclab.presentation.figures.style import ACCENT, GREY, Figure


def roc_figure(
    curve: metrics.Curve,
    _: Translator,
    *,
    threshold: float | None = None,
    behind: Sequence[dict[str, Any]] = (),
    logarithmic: bool = False,
    most: int = MOST_POINTS,
) -> Figure:
    """One curve with its area shaded. `behind` are further traces, which get a legend."""
    shading = {"fill": "tozeroy", "fillcolor": style.translucent(ACCENT, 0.16)}
    own = _roc_trace(curve, most, line={"color": ACCENT, "width": 3}, showlegend=False, **shading)
    marks = [] if threshold is None else [_mark(curve.at(threshold), "fpr", "tpr", threshold)]
    floor = 0.5 / max(1, curve.at(0).negatives) if logarithmic else None
    drawn = _roc([*behind, own, *marks], _, floor)
    drawn["layout"] |= style.legend_inside(curve.auc) if behind else {}
    return drawn


def roc_overlay(
    curves: Mapping[str, metrics.Curve], _: Translator, thresholds: Sequence[float | None] = ()
) -> Figure:
    """Several named curves, each with its AUC and, if given, the point of its θ."""
    most = max(100, 2 * MOST_POINTS // max(2, len(curves)))
    traces = []
    for place, (name, curve) in enumerate(curves.items()):
        title = f"{style.as_text(name, 24)} · AUC {_.rate(curve.auc)}"
        stroke = style.series_line(place)
        traces.append(_roc_trace(curve, most, name=title, line=stroke, legendgroup=str(place)))
        if thresholds and (threshold := thresholds[place]) is not None:
            mark = _mark(curve.at(threshold), "fpr", "tpr", threshold, stroke["color"])
            traces.append(mark | {"legendgroup": str(place), "mode": "markers"})
    drawn = _roc(traces, _, None)
    drawn["layout"] |= style.legend_inside(
        max(curve.auc for curve in curves.values()),
        font={"size": 15 if len(curves) < 6 else 12},
        tracegroupgap=0,
    )
    return drawn


def precision_recall_figure(
    curve: metrics.Curve, _: Translator, *, threshold: float | None = None
) -> Figure:
    places = spread_along(curve)[1:]
    thresholds = curve.thresholds[np.append(places[0], places)]
    counts = curve.at(thresholds)
    baseline = counts.ppv[-1]
    # Each precision holds back to the recall before it, so the area is the average precision.
    steps = style.line(
        [0, *counts.tpr[1:]],
        counts.ppv,
        line={"color": ACCENT, "width": 3, "shape": "vh"},
        fill="tozeroy",
        fillcolor=style.translucent(ACCENT, 0.16),
        text=[numerals.exact(value) for value in thresholds],
        hovertemplate="θ = %{text}<br>TPR %{x:.3f}<br>PPV %{y:.3f}<extra></extra>",
    )
    marks = [] if threshold is None else [_mark(curve.at(threshold), "tpr", "ppv", threshold)]
    chance = _("chance: {share}", share=float(baseline))
    side, lift = ("bottom", 12 * (baseline < 0.05)) if baseline < 0.9 else ("top", 0)
    return style.figure(
        [style.guide([0, 1], [baseline, baseline], chance), steps, *marks],
        xaxis=style.rate_axis(_("TPR (recall)")),
        yaxis=style.rate_axis(_("PPV (precision)")),
        annotations=[
            style.label(
                chance, 0.02, float(baseline), xanchor="left", yanchor=side, yshift=int(lift)
            )
        ],
    )


def _roc_trace(curve: metrics.Curve, most: int = MOST_POINTS, **options: Any) -> dict[str, Any]:
    thresholds = curve.thresholds[spread_along(curve, most)]
    counts = curve.at(thresholds)
    name = "%{fullData.name}<br>" if "name" in options else ""
    return style.line(
        counts.fpr.round(9),
        counts.tpr.round(9),
        text=[numerals.exact(value) for value in thresholds],
        hovertemplate=name + "θ = %{text}<br>FPR %{x:.3~r}<br>TPR %{y:.3f}<extra></extra>",
        **options,
    )


def _roc(traces: list[dict[str, Any]], _: Translator, floor: float | None) -> Figure:
    """With a `floor` the FPR axis is logarithmic, and an FPR of zero is drawn at its edge."""
    across, notes = style.rate_axis(_("FPR (false alarms)")), []
    steps = np.linspace(0, 1, 2) if floor is None else np.geomspace(floor, 1, 80)
    star = {"symbol": "star", "size": 15, "color": GREY}
    ideal = style.line([0], [1], mode="markers", marker=star, cliponaxis=False, showlegend=False)
    traces = [
        style.guide(steps, steps, _("chance")),
        ideal | {"hovertemplate": _("The ideal corner: no mistakes") + "<extra></extra>"},
        *traces,
    ]
    if floor is None:
        notes.append(style.label(_("chance"), 0.52, 0.48, xanchor="left", yanchor="top"))
        notes.append(style.label(_("ideal"), 0, 1, xanchor="left", xshift=6, yshift=13))
    else:
        across |= {"type": "log", "range": [math.log10(floor) - 0.05, 0.05], "dtick": 1}
        across["exponentformat"] = "none"
        for trace in traces:
            if 0 in trace["x"]:
                trace["customdata"] = trace["x"]
                trace["hovertemplate"] = trace.get("hovertemplate", "").replace("{x", "{customdata")
                trace["x"] = [floor if x == 0 else x for x in trace["x"]]
    return style.figure(
        traces, xaxis=across, yaxis=style.rate_axis(_("TPR (recall)")), annotations=notes
    )


def _mark(
    counts: metrics.Counts, x: str, y: str, threshold: float, colour: str = ACCENT
) -> dict[str, Any]:
    across, up = getattr(counts, x), getattr(counts, y)
    return style.line(
        [across],
        [up],
        mode="markers+text",
        marker={"size": 15, "color": colour, "line": {"width": 2, "color": "white"}},
        text=[f"θ = {numerals.exact(threshold)}"],
        textposition=f"{'bottom' if up > 0.1 else 'top'} {'right' if across < 0.6 else 'left'}",
        hoverinfo="text",
        cliponaxis=False,
        showlegend=False,
    )

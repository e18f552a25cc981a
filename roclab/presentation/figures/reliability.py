"""The reliability plot: what happened against what was predicted, and where the cases lie."""

from collections.abc import Mapping
from typing import Any

import numpy as np

import metrics
from roclab.evaluation.reliability import Reliability
from roclab.evaluation.sampling import MOST_POINTS
from roclab.language import Translator
from roclab.presentation.figures import style
from roclab.presentation.figures.style import Figure, Trace


def reliability_figure(models: Mapping[str, Reliability], _: Translator) -> Figure:
    """Each model's isotonic curve and bins, and below them its share of cases in each bin."""
    traces = [style.guide([0, 1], [0, 1], _("Perfect calibration"))]
    names = style.as_texts(list(models), 24)
    for place, each in enumerate(models.values()):
        stroke = style.series_line(place)
        of_model = [
            _isotonic(each.measures, name=names[place], line=stroke),
            _bins(each, stroke["color"], _),
            _cases(each.measures, stroke["color"], _),
        ]
        traces += [trace | {"legendgroup": str(place)} for trace in of_model]
    kinds = {each.is_of_confidence for each in models.values()}
    across, up = _("Predicted probability"), _("Observed share")
    if kinds == {True}:
        across, up = _("Confidence in the predicted class"), _("Share that is right")
    return style.figure(
        traces,
        xaxis=style.rate_axis(across) | {"anchor": "y2"},
        yaxis=style.rate_axis(up) | {"domain": [0.2, 1]},
        yaxis2=style.axis(_("Cases"), domain=[0, 0.16], showticklabels=False, showgrid=False),
        showlegend=len(models) > 1,
        legend={"x": 0.03, "y": 0.99, "tracegroupgap": 0},
        bargap=0.1,
    )


def _isotonic(found: metrics.Calibration, **options: Any) -> Trace:
    # The fit is flat in long pieces, and their ends are all that it takes to draw it.
    rises = np.flatnonzero(np.diff(found.isotonic))
    ends = np.unique([0, *rises, *(rises + 1), len(found.isotonic) - 1])
    ends = ends[np.linspace(0, len(ends) - 1, min(len(ends), MOST_POINTS)).round().astype(int)]
    x, y = found.probabilities[ends].round(6), found.isotonic[ends].round(6)
    return style.line(x, y, hovertemplate="%{x:.3f} → %{y:.3f}<extra></extra>", **options)


def _bins(model: Reliability, colour: str, _: Translator) -> Trace:
    _places, cases, means, shares, lows, highs = zip(*model.bins, strict=True)
    return style.line(
        means,
        shares,
        mode="markers",
        marker={"size": 9, "color": colour},
        error_y=style.error_bars(shares, list(zip(lows, highs, strict=True)), colour),
        text=[f"{_('Cases')}: {_.count(count)}" for count in cases],
        hovertemplate="%{x:.3f} → %{y:.3f}<br>%{text}<extra></extra>",
        showlegend=False,
    )


def _cases(found: metrics.Calibration, colour: str, _: Translator) -> Trace:
    bins = len(found.bin_cases)
    return {
        "type": "bar",
        "x": ((np.arange(bins) + 0.5) / bins).tolist(),
        "y": (found.bin_cases / found.bin_cases.sum()).tolist(),
        "yaxis": "y2",
        "marker": {"color": style.translucent(colour, 0.6)},
        "hovertext": [f"{_('Cases')}: {_.count(count)}" for count in found.bin_cases.tolist()],
        "hoverinfo": "text",
        "showlegend": False,
    }

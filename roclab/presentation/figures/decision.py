"""Why a rule picked its θ: the rates and the cost at every threshold, and equal cost."""

import math
from typing import Any

import numpy as np

import metrics
from roclab.evaluation import Decision, Rule
from roclab.evaluation.indifference import prices, rule_line
from roclab.evaluation.sampling import rising_scores, spread_along
from roclab.language import Translator, numerals
from roclab.language.glossary import MAIN_RATES
from roclab.predictions import Floats
from roclab.presentation.figures import style
from roclab.presentation.figures.curves import precision_recall_figure, roc_figure
from roclab.presentation.figures.style import ACCENT, BETTER, GREY, Figure


def decision_figures(
    curve: metrics.Curve, decision: Decision, _: Translator, *, logarithmic: bool = False
) -> dict[str, Figure]:
    """The four figures, by their titles."""
    threshold, behind = decision.threshold, _rule_line(curve, decision, _)
    area = _("Precision and recall · average precision {value}", value=curve.average_precision)
    rates, cost = _rates(curve, threshold, _), _cost(curve, decision, _)
    # The scores of rare positives crowd near zero too. Margins, with their signs, cannot be spread.
    for layout in (
        (rates["layout"], cost["layout"])
        if logarithmic and rising_scores(curve)[0] >= 0 < threshold
        else ()
    ):
        layout["xaxis"] |= {"type": "log", "exponentformat": "none", "dtick": 1}
        layout["annotations"][0]["x"] = math.log10(layout["annotations"][0]["x"] or 1)
    return {
        _("Rates against θ"): rates,
        _("Cost against θ"): cost,
        _("ROC curve · AUC {value}", value=curve.auc): roc_figure(
            curve, _, threshold=threshold, behind=behind, logarithmic=logarithmic
        ),
        area: precision_recall_figure(curve, _, threshold=threshold),
    }


def _rates(curve: metrics.Curve, threshold: float, _: Translator) -> Figure:
    thresholds = _thresholds(curve, threshold)
    counts = curve.at(thresholds)
    traces = [
        _steps(
            curve, thresholds, getattr(counts, term.key), style.series_line(place), name=term.symbol
        )
        for place, term in enumerate(MAIN_RATES)
    ]
    legend = {"orientation": "h", "y": 1.07, "yanchor": "bottom", "x": 0}
    drawn = _against_threshold(traces, threshold, style.rate_axis(_("Rate")), _)
    drawn["layout"] |= {"showlegend": True, "legend": legend, "hovermode": "x unified"}
    drawn["layout"]["hoverlabel"] = {"bgcolor": "white", "font": {"color": "black"}}
    return drawn


def _cost(curve: metrics.Curve, decision: Decision, _: Translator) -> Figure:
    thresholds = _thresholds(curve, decision.threshold)
    titles = {"cost": _("Mean cost of a case"), "youden": _("Mean of FPR and 1 − TPR")}
    rule = decision.rule if decision.rule.kind in titles else Rule("accuracy")
    cost = metrics.expected_cost(curve.at(thresholds), **prices(rule, curve.at(decision.threshold)))
    title = titles.get(rule.kind, _("Mistakes per case"))
    trace = _steps(curve, thresholds, cost, {"color": ACCENT, "width": 3}, name="")
    return _against_threshold([trace], decision.threshold, style.axis(title, rangemode="tozero"), _)


def _rule_line(curve: metrics.Curve, decision: Decision, _: Translator) -> list[dict[str, Any]]:
    rule, names = decision.rule, {"corner": _("Equal distance"), "f1": _("Equal F1")}
    name = names.get(rule.kind, _("Equal cost")) if rule.level is None else _("The demand")
    stroke = {"line": {"color": BETTER, "width": 2.5}, "hoverinfo": "skip"}
    fpr, tpr = rule_line(curve, decision)
    return [style.line(fpr, tpr, name=name, **stroke)]


def _thresholds(curve: metrics.Curve, chosen: float) -> Floats:
    thresholds = np.unique(np.append(curve.thresholds[spread_along(curve)], chosen))
    return np.asarray(thresholds[np.isfinite(thresholds)])


def _steps(
    curve: metrics.Curve, x: Floats, y: Floats, stroke: dict[str, Any], name: str
) -> dict[str, Any]:
    # Just past a score its cases are negative, so a value holds on to the next laxer score.
    shape = "hv" if curve.lower else "vh"
    return style.line(x, y.round(9), name=name, line=stroke | {"shape": shape}, yhoverformat=".3f")


def _against_threshold(
    traces: list[dict[str, Any]], threshold: float, up: dict[str, Any], _: Translator
) -> Figure:
    position = float(np.clip(threshold, traces[0]["x"][0], traces[0]["x"][-1]))
    line = {"type": "line", "x0": position, "x1": position, "yref": "paper", "y0": 0, "y1": 1}
    text = f"θ = {numerals.exact(threshold)}"
    return style.figure(
        traces,
        xaxis=style.axis(_("Threshold θ")),
        yaxis=up,
        margin=style.MARGIN | {"t": 30},
        shapes=[line | {"line": {"color": GREY, "width": 2}}],
        annotations=[style.label(text, position, 1, yref="paper", yanchor="bottom")],
    )

"""The explorer of the Decide page: the counts, the figures on θ, and every rate."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import metrics
from roclab.evaluation import Assessment, Costs, Result
from roclab.explorer.payload import Payload, add_positions, marks_at, result_payload
from roclab.explorer.score_axis import ScoreAxis
from roclab.explorer.slider import Slider
from roclab.explorer.stops import counts_at, format_each
from roclab.language import Translator, numerals, percent
from roclab.language.glossary import OUTCOMES
from roclab.predictions import Floats
from roclab.presentation.figures.decision import DecisionFigures
from roclab.presentation.figures.style import Scale
from roclab.presentation.rates import rate_intervals, rate_names, rate_values

# The positions that go across and up in each figure.
_AXES = {
    "rates": ("theta", ""),
    "cost": ("theta", "cost"),
    "roc": ("alarms", "tpr"),
    "precision_recall": ("tpr", "ppv"),
    "gains": ("flagged", "tpr"),
    "net_benefit": ("theta", "benefit"),
}


def decision_payload(
    result: Result,
    figures: DecisionFigures,
    keys: Sequence[str],
    held_out: Assessment | None,
    _: Translator,
    *,
    has_cases: bool,
) -> Payload:
    """Give Decide's explorer, with the figures that `keys` name."""
    assessment, decision = result.assessment, figures.decision
    slider = Slider.of_result(result, marks_at(decision.threshold if decision else None))
    stops, labels = slider.stops, slider.labels
    thresholds = np.append(stops, np.nan) if labels else stops
    files = {"first": assessment} | ({"held": held_out} if held_out else {})
    # With no θ to carry over, a held-out file is counted by its own default too.
    counted = {
        file: counts_at(each.curve, stops, labels and each.at().counts)
        for file, each in files.items()
        if each.curve
    }
    costs, rows = figures.costs, rate_names(assessment, figures.costs, _)
    text = {
        f"{file}-{name}": column
        for file, counts in counted.items()
        for name, column in _columns(counts, thresholds, files[file], costs, _).items()
    }
    text["answer"] = _answers(counted["first"], costs, _)
    expected = decision.on_new_cases(costs) if decision and not held_out else None
    if decision and expected:  # They hold only at the rule's θ.
        is_ruled = (thresholds == decision.threshold).tolist()
        shown = {
            key: "" if expected.get(key) is None else _.rate(expected[key] or 0) for key in rows
        }
        text |= {f"new-{key}": [each * at for at in is_ruled] for key, each in shown.items()}
    context = {
        "shown": [(key, figures.titles[key], *_AXES[key]) for key in keys],
        "files": files,
        "has_cases": has_cases,
        "rows": rows,
        "columns": text.keys(),
    }
    slider = replace(slider, axis=_axis_like(figures.theta_scale))
    drawn = {key: figures.figure(key) for key in keys}
    payload = result_payload(result, slider, _, "decide.html", drawn, **context)
    payload["stops"]["text"] |= text
    add_positions(payload, figures.positions(thresholds, counted["first"]))
    return payload


def _axis_like(scale: Scale) -> ScoreAxis:
    """Give the slider the scale of the figures against θ."""
    if scale.is_logarithmic:
        return ScoreAxis(scale.low, scale.high, scale.low / (scale.high - scale.low))
    return ScoreAxis(scale.low, scale.high)


def _answers(counts: metrics.Counts, costs: Costs, _: Translator) -> list[str]:
    """Say at each stop what was asked: who is flagged and found, and at what cost."""
    values, positives = rate_values(counts, costs), numerals.amount(counts.positives[0])
    answers = []
    for index, flagged in enumerate(counts.predicted_positives.tolist()):
        parts = [
            _(
                "{flagged} flagged, and {found} of the {positives} positives found",
                flagged=numerals.amount(flagged),
                found=numerals.amount(counts.tp[index]),
                positives=positives,
            )
        ]
        if costs.are_given:
            parts.insert(0, _("A case costs {cost}", cost=values["cost"][index]))
        if costs.prevalence is not None:
            in_use = {key: values[f"{key}_in_use"][index] for key in ("ppv", "npv")}
            share = percent(costs.prevalence)
            parts.append(
                _("PPV {ppv} and NPV {npv} at a prevalence of {share}", share=share, **in_use)
            )
        answers.append(" · ".join(parts))
    return answers


def _columns(
    counts: metrics.Counts, stops: Floats, assessment: Assessment, costs: Costs, _: Translator
) -> dict[str, list[str]]:
    """Write a file's counts, rates and intervals at each stop."""
    values = rate_values(counts, costs) | {"net_benefit": counts.net_benefit(stops)}
    columns = {key: [*map(_.count, getattr(counts, key).tolist())] for key in OUTCOMES}
    columns |= {key: format_each(column, _.rate) for key, column in values.items()}
    intervals = rate_intervals(counts, costs) if assessment.has_intervals else {}
    for key, (lows, highs) in intervals.items():
        both = zip(lows.tolist(), highs.tolist(), strict=True)
        columns[f"{key}-interval"] = [_interval(ends, _) for ends in both]
    return columns


def _interval(ends: tuple[float, float], _: Translator) -> str:
    return "" if math.isnan(ends[0]) else f"{_.rate(ends[0])}–{_.rate(ends[1])}"

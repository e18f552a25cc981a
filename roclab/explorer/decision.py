"""The explorer of the Decide page: four figures, the counts, and every rate with its interval."""

import math

import metrics
from roclab.evaluation import Assessment, Result
from roclab.evaluation.measures import weighted_f1_of_two
from roclab.evaluation.sampling import score_range
from roclab.evaluation.sureness import wilson_intervals
from roclab.explorer.payload import Extras, Payload, curve_payload
from roclab.explorer.stops import choose_stops, written
from roclab.language import Translator, numerals
from roclab.language.glossary import OUTCOMES, RATES
from roclab.predictions import Floats
from roclab.presentation.figures.decision import DecisionFigures


def decision_payload(
    result: Result,
    figures: DecisionFigures,
    held_out: Assessment | None,
    _: Translator,
    *,
    has_cases: bool,
) -> Payload:
    own, curve, decision = result.assessment, figures.curve, figures.decision
    assert result.threshold is not None and own.positive
    marks = {f"θ = {numerals.exact(decision.threshold)}": decision.threshold} if decision else {}
    also = [result.threshold, own.readable_default, *marks.values()]
    stops = choose_stops(curve, score_range(curve), also)
    files = {"own": own} | ({"held": held_out} if held_out else {})
    context = {
        "titles": figures.titles,
        "files": files,
        "score": result.score_name,
        "has_cases": has_cases,
        "with_intervals": wilson_intervals(curve.at(0)).keys(),
        "is_binary": own.predictions.is_binary,
    }
    extras = Extras(
        "decide.html",
        context,
        stops,
        marks=marks,
        text={
            f"{file}-{name}": column
            for file, assessment in files.items()
            for name, column in _columns(assessment, stops, _).items()
        },
        places=figures.places(stops),
        figures={key: figures.figure(key) for key in figures.titles},
    )
    names = (own.positive, own.negative or _("the rest"))
    return curve_payload(curve, result.threshold, names, _, extras)


def _columns(assessment: Assessment, stops: Floats, _: Translator) -> dict[str, list[str]]:
    """Write a file's counts, rates and intervals at each stop."""
    assert assessment.curve
    counts = assessment.curve.at(stops)
    columns = {key: [*map(_.count, getattr(counts, key).tolist())] for key in OUTCOMES}
    columns |= {rate: written(getattr(counts, rate), _.rate) for rate in RATES}
    columns["weighted_f1"] = written(weighted_f1_of_two(counts), _.rate)
    each = zip(*(getattr(counts, key).tolist() for key in OUTCOMES), strict=True)
    intervals = [wilson_intervals(metrics.Counts(*four)) for four in each]
    for rate in intervals[0]:
        columns[f"{rate}-interval"] = [_interval(at[rate], _) for at in intervals]
    return columns


def _interval(ends: tuple[float, float], _: Translator) -> str:
    return "" if math.isnan(ends[0]) else f"{_.rate(ends[0])}–{_.rate(ends[1])}"

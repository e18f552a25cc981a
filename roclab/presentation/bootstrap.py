"""The section on the bootstrap: the band around the ROC curve, and the other intervals."""

from functools import partial

from roclab.evaluation import Result
from roclab.evaluation.bootstrap import REPLICATES, Bootstrap
from roclab.language import Translator
from roclab.language.glossary import RATES
from roclab.presentation.figures import curves, style
from roclab.presentation.provenance import caption
from roclab.presentation.section import Chart, Section, TitledTable
from roclab.presentation.sheet import Cell, Sheet, Threshold, interval_cells


def bootstrap_section(result: Result, bootstrap: Bootstrap, _: Translator) -> Section:
    captions, curve, charts = [caption(result, _)], result.assessment.curve, []
    if curve and (band := bootstrap.band):
        behind = [style.band(band.fpr, band.low, band.high, _("95% band, pointwise"))]
        make = partial(
            curves.roc_figure, curve, _, point=result.point, behind=behind, is_shaded=False
        )
        title = curves.roc_title(curve, result.assessment.auc_interval, _)
        charts.append(Chart("roc-band", title, make, captions))
    title = _("Bootstrap intervals, from {count} resamples", count=REPLICATES)
    table = TitledTable("bootstrap", title, partial(_sheet, result, bootstrap, _), captions)
    return Section("how-sure", _("How sure"), tables=[table], charts=charts)


def _sheet(result: Result, bootstrap: Bootstrap, _: Translator) -> Sheet:
    rows: list[list[Cell]] = [
        [
            f"{RATES[key].symbol} · {_(RATES[key].name)}",
            getattr(result.counts, key),
            *interval_cells(interval),
        ]
        for key, interval in bootstrap.rates.items()
    ]
    if result.threshold is not None and (
        interval := bootstrap.readable_threshold(result.threshold)
    ):
        rows.append([_("The rule's θ"), *map(Threshold, (result.threshold, *interval))])
    return Sheet(["", _("Value"), _("95% lower"), _("95% upper")], rows)

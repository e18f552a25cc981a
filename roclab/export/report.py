"""One HTML file with the live explorer, which needs no server and no network."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from roclab import __version__
from roclab.evaluation import Decision, Evaluation, Result, ranked
from roclab.explorer import PLOTLY, STATIC, Payload, explorer_payload, stylesheet
from roclab.language import Message, Translator, Verbatim
from roclab.predictions.cases import column_roles
from roclab.presentation import tables
from roclab.presentation.figures import galleries
from roclab.presentation.figures.decision import decision_figures
from roclab.presentation.figures.heatmaps import MatrixView
from roclab.presentation.figures.style import Figure, height_of
from roclab.presentation.markup import render
from roclab.presentation.provenance import provenance

_CHART_HEIGHT = 460
# An explorer is about 400 kB and plotly.js 4.7 MB, so many models share a budget of stops.
_STOPS_IN_ALL = 2000


@dataclass(frozen=True)
class _Block:
    heading: str = ""
    html: str = ""
    facts: Sequence[tuple[str, str]] = ()
    notes: Sequence[Message] = ()


def to_report(evaluation: Evaluation, _: Translator, view: MatrixView | None = None) -> str:
    report = _Report(_, view or MatrixView(), models=len(evaluation.results))
    if warnings := evaluation.warnings:
        report.blocks.append(_Block(_("Warnings"), notes=warnings))
    if evaluation.comparisons:
        report.add_comparison(evaluation)
    for result, decision in zip(evaluation.results, evaluation.decisions, strict=True):
        report.add_model(result, decision)
    if held_out := evaluation.held_out:
        sheet = tables.sureness_sheet(evaluation.results[0], held_out, _)
        report.add_sheet(_("Held-out file") + f": {held_out.assessment.predictions.file}", sheet)
    if notes := [note for note in evaluation.all_notes if not note.is_warning]:
        report.blocks.append(_Block(_("Notes"), notes=notes))
    if roles := column_roles(evaluation.files):
        report.add_sheet(_("How the file was read"), tables.reading_sheet(roles, _))
    files = dict.fromkeys(file.file for file in evaluation.files)
    return render(
        "report.html",
        _,
        title=", ".join(files),
        blocks=report.blocks,
        version=Verbatim(__version__),
        content={
            "explorers": report.explorers,
            "figures": report.figures,
            "view": {"actual_rows": report.view.actual_rows, "percent": False},
        },
        stylesheet=stylesheet(),
        modules={"imports": _modules()},
        plotly=PLOTLY.read_text("utf-8").replace("</script", r"<\/script"),
    )


class _Report:
    """Gathers the report's blocks, and the data that its script draws into them."""

    def __init__(self, _: Translator, view: MatrixView, models: int) -> None:
        self._, self.view, self.models = _, view, models
        self.blocks: list[_Block] = []
        self.explorers: list[Payload] = []
        self.figures: list[Figure] = []

    def add_comparison(self, evaluation: Evaluation) -> None:
        _ = self._
        self.add_sheet(_("Models by weighted F1"), tables.ranking_sheet(evaluation.results, _))
        leaders = set(ranked(evaluation.results)[:2])
        best = next(c for c in evaluation.comparisons if {c.a, c.b} == leaders)
        self._add_charts(galleries.comparison_figures(best, self.view, _))
        self._add_charts(galleries.ranking_figures(evaluation.results, _))

    def add_model(self, result: Result, decision: Decision | None) -> None:
        _, curve = self._, result.assessment.curve
        self.blocks.append(_Block(result.name if self.models > 1 else ""))
        if result.counts:
            self.blocks.append(_Block(html=f'<div data-explorer="{len(self.explorers)}"></div>'))
            most = min(_STOPS_IN_ALL // 2, _STOPS_IN_ALL // self.models)
            self.explorers.append(explorer_payload(result, _, most, marked=True))
        self._add_charts(galleries.class_figures(result, self.view, _))
        self.blocks.append(_Block(facts=provenance(result, decision, _)))
        if result.counts:
            self.add_sheet(
                _("Rates") + tables.at_threshold(result, _), tables.rates_sheet(result, _)
            )
        if len(result.matrix.labels) > 2:
            self.blocks.append(_Block(facts=list(tables.headline(result, _).items())))
            self.add_sheet(_("Each class"), tables.classes_sheet(result, _))
            confusions = tables.confusions_sheet(result.matrix, _)
            self.add_sheet(_("Most frequent confusions"), confusions)
        if decision and curve and self.models == 1:
            self._add_charts(decision_figures(curve, decision, _))

    def add_sheet(self, title: str, sheet: tables.Sheet) -> None:
        self.blocks.append(_Block(title, render("sheet.html", self._, sheet=sheet, title=title)))

    def _add_charts(self, figures: Mapping[str, Figure]) -> None:
        charts = [(title, height_of(figure, _CHART_HEIGHT)) for title, figure in figures.items()]
        if charts:
            html = render("charts.html", self._, charts=charts, first=len(self.figures))
            self.blocks.append(_Block(html=html))
            self.figures += figures.values()


def _modules() -> dict[str, Any]:
    """A page opened from disk cannot import files, so each module becomes a data address."""
    sources = {
        f"roclab/{path.name}": path.read_bytes().replace(b'from "./', b'from "roclab/')
        for path in sorted(STATIC.glob("*.js"))
    }
    return {
        name: "data:text/javascript;base64," + base64.b64encode(source).decode()
        for name, source in sources.items()
    }

"""One HTML file with the live explorer, which needs no server and no network."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from roclab import __version__
from roclab.evaluation import Evaluation, Result
from roclab.evaluation.sampling import MOST_POINTS
from roclab.explorer import PLOTLY, STATIC, Payload, explorer_payload, stylesheet
from roclab.language import Message, Translator, Verbatim
from roclab.presentation.figures.style import Figure, height_of
from roclab.presentation.markup import render
from roclab.presentation.section import Chart, Section, View
from roclab.presentation.sections import sections_of

_CHART_HEIGHT = 460
# An explorer is about 400 kB and plotly.js 4.7 MB, so many models share a budget of stops.
_STOPS_IN_ALL = 1800


@dataclass(frozen=True)
class _Block:
    heading: str = ""
    html: str = ""
    verdict: Message | None = None
    facts: Sequence[tuple[str, str]] = ()
    notes: Sequence[Message] = ()


def to_report(evaluation: Evaluation, _: Translator, view: View | None = None) -> str:
    view = view or View()
    evaluation = evaluation.renamed(view.names)
    report = _Report(_, models=len(evaluation.results))
    if warnings := evaluation.warnings:
        report.blocks.append(_Block(_("Warnings"), notes=warnings))
    for section in sections_of(evaluation, view, _):
        report.add(section)
    if notes := [note for note in evaluation.all_notes if not note.is_warning]:
        report.blocks.append(_Block(_("Notes"), notes=notes))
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
            "view": {"actual_rows": view.matrix.actual_rows, "percent": False},
        },
        stylesheet=stylesheet(),
        modules={"imports": _modules()},
        plotly=PLOTLY.read_text("utf-8").replace("</script", r"<\/script"),
    )


class _Report:
    """Gathers the report's blocks, and the data that its script draws into them."""

    def __init__(self, _: Translator, models: int) -> None:
        self._, self.models = _, models
        self.blocks: list[_Block] = []
        self.explorers: list[Payload] = []
        self.figures: list[Figure] = []

    def add(self, section: Section) -> None:
        self.blocks.append(_Block(section.title, verdict=section.verdict, facts=section.facts))
        if section.paragraph:
            self.blocks.append(_Block(html=f"<p>{escape(section.paragraph())}</p>"))
        if section.explored:
            self._add_explorer(section.explored)
        self._add_charts([chart for chart in section.charts if not chart.is_live])
        for table in (table for table in section.tables if not table.is_drawn):
            html = render("sheet.html", self._, sheet=table.make(), title=table.title)
            self.blocks.append(_Block(table.title, html))

    def _add_explorer(self, result: Result) -> None:
        self.blocks.append(_Block(html=f'<div data-explorer="{len(self.explorers)}"></div>'))
        most = min(MOST_POINTS, _STOPS_IN_ALL // self.models)
        self.explorers.append(explorer_payload(result, self._, most, marked=True))

    def _add_charts(self, charts: Sequence[Chart]) -> None:
        figures = [chart.make() for chart in charts]
        sizes = [
            (c.title, height_of(f, _CHART_HEIGHT)) for c, f in zip(charts, figures, strict=True)
        ]
        if charts:
            html = render("charts.html", self._, charts=sizes, first=len(self.figures))
            self.blocks.append(_Block(html=html))
            self.figures += figures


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

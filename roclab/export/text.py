"""An evaluation as plain text, for the terminal."""

import math
from collections.abc import Iterator

from roclab.evaluation import Decision, Evaluation, Result
from roclab.language import Translator, shorten
from roclab.language.glossary import RATES
from roclab.language.notes import Note
from roclab.language.remedies import with_remedy
from roclab.presentation import tables
from roclab.presentation.provenance import provenance

_WIDEST_MATRIX = 30


def to_text(evaluation: Evaluation, _: Translator) -> str:
    blocks = [_listed(evaluation.warnings, _("Warning:"), _)] + [
        block
        for result, decision in zip(evaluation.results, evaluation.decisions, strict=True)
        for block in _model(result, decision, _)
    ]
    if evaluation.comparisons:
        blocks.append(_aligned(tables.ranking_sheet(evaluation.results, _), _))
    blocks.append(_listed([note for note in evaluation.all_notes if not note.is_warning], "-", _))
    return "\n\n".join(filter(None, blocks))


def _listed(notes: list[Note], mark: str, _: Translator) -> str:
    return "\n".join(f"{mark} {_(with_remedy(note, note.choice))}" for note in notes)


def _model(result: Result, decision: Decision | None, _: Translator) -> Iterator[str]:
    yield "\n".join(f"{name}: {value}" for name, value in provenance(result, decision, _))
    if counts := result.counts:
        named = [f"{key.upper()} {_.count(value)}" for key, value in vars(counts).items()]
        yield _aligned(
            tables.Sheet(
                ["", _("actual p"), _("actual n"), _("Total")],
                [
                    [_("predicted p′"), *named[:2], counts.predicted_positives],
                    [_("predicted n′"), *named[2:], counts.predicted_negatives],
                    [_("Total"), counts.positives, counts.negatives, counts.total],
                ],
            ),
            _,
        )
        yield _aligned(tables.rates_sheet(result, _), _)
        yield "\n".join(
            f"{term.symbol}: {_('undefined')}. {_(term.undefined)}"
            for rate, term in RATES.items()
            if math.isnan(getattr(counts, rate))
        )
    if len(result.matrix.labels) > 2:
        if len(result.matrix.labels) <= _WIDEST_MATRIX:
            yield _aligned(tables.matrix_sheet(result.matrix, _, actual_rows=False), _)
        yield _aligned(tables.classes_sheet(result, _), _)
        yield "\n".join(f"{name}: {value}" for name, value in tables.headline(result, _).items())
        if (confusions := tables.confusions_sheet(result.matrix, _)).rows:
            yield f"{_('Most frequent confusions')}\n{_aligned(confusions, _)}"


def _aligned(sheet: tables.Sheet, _: Translator) -> str:
    rows = [[shorten(cell) for cell in row] for row in sheet.in_words(_)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )

"""From the command's flags and files to an evaluation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from roclab.evaluation import Evaluation, Rule, assess, diagnose, evaluate
from roclab.evaluation.rules import DEMANDS
from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.predictions import Predictions
from roclab.reading import Choices, Table, bundles, read_predictions, read_table
from roclab.reading.group_column import with_group_column
from roclab.reading.matrix import Axis


def run(
    files: Sequence[Path],
    truth: str | None,
    truth_from: Path | None,
    id_column: str | None,
    score: tuple[str, ...],
    predicted: tuple[str, ...],
    lower: tuple[str, ...],
    frequency: str | None,
    positive: str | None,
    rows: Axis | None,
    sheet: str | None,
    by: str | None,
    calibration: bool,
    bootstrap: bool,
    partial_auc: float | None,
    **threshold_flags: Any,
) -> Evaluation:
    threshold = _threshold(**threshold_flags)
    given = {"score": iter(score), "predicted": iter(predicted)}
    flags = click.get_current_context().meta["flags"]
    order = tuple(next(given[flag]) for flag in flags if flag in given)
    choices = Choices(
        truth, score or None, predicted or None, frequency, rows, order, id_column, lower, by
    )
    group_columns = _predictions(files, truth_from, sheet, choices)
    assessments = assess(list(group_columns), [positive] * len(files))
    if isinstance(threshold, float) and not any(each.curve for each in assessments):
        message = Message("--threshold needs a score for the positive class, and there is none.")
        has_scores = any(each.model.has_scores for each in assessments)
        raise Refusal(message, "positive" if has_scores else "score")
    evaluation = evaluate(assessments, threshold)
    if by is None and not (calibration or bootstrap or partial_auc):
        return evaluation
    diagnoses = diagnose(
        evaluation.results,
        evaluation.decisions,
        by=[] if by is None else [group_columns[each.predictions] for each in assessments],
        calibration=calibration,
        bootstrap=bootstrap,
        max_fpr=partial_auc,
    )
    return replace(evaluation, diagnoses=diagnoses)


def _predictions(
    files: Sequence[Path], truth_from: Path | None, sheet: str | None, choices: Choices
) -> dict[Predictions, str]:
    """Give each file's cases, with its own spelling of the column of groups."""
    if truth_from and bundles.holds_images(masks := bundles.of_path(truth_from)):
        from roclab.reading.segmentation import read_segmentation

        segmenters = [read_segmentation(bundles.of_path(path), masks) for path in files]
        return dict.fromkeys(segmenters, choices.group or "")
    tables = [_table(path, sheet, is_named=len(files) > 1) for path in files]
    answers = _table(truth_from, None, is_named=True) if truth_from else None
    predictions = {}
    for path, table in zip(files, tables, strict=True):
        with _blaming(path, is_named=len(files) > 1):
            read, column = read_predictions(table, _for_table(choices, table, tables), answers), ""
            if choices.group is not None:
                read, column = with_group_column(read, choices.group, table, answers)
            predictions[read] = column
    return predictions


def _table(path: Path, sheet: str | None, *, is_named: bool) -> Table:
    data = bundles.read_file(path)
    with _blaming(path, is_named=is_named):
        return read_table(path.name, data, sheet=sheet)


def write(path: Path, data: bytes, sources: Sequence[Path] = ()) -> None:
    if path.exists() and any(path.samefile(source) for source in sources):
        raise Refusal(Message("{file} is an input. Choose another name with -o.", file=path.name))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        reason = Verbatim(error.strerror)
        message = Message("{file} cannot be written: {reason}.", file=path.name, reason=reason)
        raise Refusal(message) from None


@contextmanager
def _blaming(path: Path, *, is_named: bool) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(path.name) if is_named else refusal from None


def _for_table(choices: Choices, table: Table, tables: list[Table]) -> Choices:
    """With several files, a named score or label column need be in only some of them."""

    def own(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if names == ("none",) and not table.named("none"):
            return ()
        kept = [n for n in names or () if table.named(n) or not any(t.named(n) for t in tables)]
        return tuple(kept) or None

    def unless_off(name: str | None) -> str | None:
        return "" if name == "none" and not table.named("none") else name

    return replace(
        choices,
        score=own(choices.score),
        predicted=own(choices.predicted),
        lower=own(choices.lower) or (),
        frequency=unless_off(choices.frequency),
        id=unless_off(choices.id),
    )


def _threshold(**flags: Any) -> float | Rule | None:
    given = {name: value for name, value in flags.items() if value is not None}
    costs = {
        name: given.pop(name) for name in ("cost_fp", "cost_fn", "prevalence") if name in given
    }
    if len(given) > 1:
        names = [Verbatim("--" + name.replace("_", "-")) for name in given]
        raise Refusal(Message("Give only one of {flags}.", flags=names))
    if costs and given.get("best") != "cost":
        raise Refusal(Message("--cost-fp, --cost-fn and --prevalence go with --best cost."))
    if given.get("threshold") == "own":
        return Rule("own")
    if "top" in given:
        level, is_percent = given["top"]
        return Rule("top", level, is_percent=is_percent)
    if "best" in given:
        return Rule(given["best"], **costs)
    demand = next((Rule(name, given[name]) for name in DEMANDS if name in given), None)
    return demand or given.get("threshold")

"""From the command's flags and files to an evaluation."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from roclab.evaluation import Evaluation, Rule, assess, evaluate
from roclab.evaluation.rules import DEMANDS
from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.reading import Choices, Table, limits, read_predictions, read_table


def run(
    files: Sequence[Path],
    truth: str | None,
    score: tuple[str, ...],
    predicted: tuple[str, ...],
    frequency: str | None,
    positive: str | None,
    rows: str | None,
    sheet: str | None,
    **threshold_flags: Any,
) -> Evaluation:
    threshold = _threshold(**threshold_flags)
    given = {"score": iter(score), "predicted": iter(predicted)}
    flags = click.get_current_context().meta["flags"]
    order = tuple(next(given[flag]) for flag in flags if flag in given)
    choices = Choices(truth, score or None, predicted or None, frequency, rows, order)
    tables = []
    for path in files:
        data = _read(path)
        with _blaming(path, files):
            tables.append(read_table(path.name, data, sheet=sheet))
        del data
    predictions = []
    for path, table in zip(files, tables, strict=True):
        with _blaming(path, files):
            predictions.append(read_predictions(table, _for_table(choices, table, tables)))
    del tables, table
    assessments = assess(predictions, [positive] * len(files))
    if isinstance(threshold, float) and not any(each.curve for each in assessments):
        message = Message("--threshold needs a score for the positive class, and there is none.")
        has_scores = any(each.model.has_scores for each in assessments)
        raise Refusal(message, "positive" if has_scores else "score")
    return evaluate(assessments, threshold)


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


def _read(path: Path) -> bytes:
    try:
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(limits.MOST_BYTES + 1)
    except FileNotFoundError:
        raise Refusal(Message("There is no file {file}.", file=str(path))) from None
    except OSError as error:
        reason = Verbatim(error.strerror)
        message = Message("{file} cannot be read: {reason}.", file=path.name, reason=reason)
        raise Refusal(message) from None


@contextmanager
def _blaming(path: Path, files: Sequence[Path]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(path.name) if files[1:] else refusal from None


def _for_table(choices: Choices, table: Table, tables: list[Table]) -> Choices:
    """With several files, a named score or label column need be in only some of them."""

    def own(names: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if names == ("none",) and not table.named("none"):
            return ()
        kept = [n for n in names or () if table.named(n) or not any(t.named(n) for t in tables)]
        return tuple(kept) or None

    off = choices.frequency == "none" and not table.named("none")
    frequency = "" if off else choices.frequency
    return replace(
        choices, score=own(choices.score), predicted=own(choices.predicted), frequency=frequency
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
    if "best" in given:
        return Rule(given["best"], **costs)
    demand = next((Rule(name, given[name]) for name in DEMANDS if name in given), None)
    return demand or given.get("threshold")

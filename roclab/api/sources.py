"""Reads the files that a request names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from roclab.language.refusal import Refusal
from roclab.predictions import Predictions
from roclab.reading import Choices, Table, bundles, read_predictions, read_table
from roclab.reading.group_column import with_group_column


def read(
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

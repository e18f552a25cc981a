"""Matches the labels down a matrix's side to those along its top."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from roclab.language.notes import WarningNote
from roclab.language.typed_numbers import is_number, read_number
from roclab.language.words import without_affixes, words
from roclab.predictions import labels
from roclab.predictions.conventions import NEGATIONS
from roclab.reading.matrix.decoration import SIGNS
from roclab.reading.matrix.labels import may_be_a_margin, without_axis
from roclab.reading.matrix.ready import OTHER_AXIS, Axis

_WELL = {
    "healthy", "normal", "sano", "sanos", "negatives", "negativos", "without", "benign", "benigno",
    "control", "controls", "controles", "free", "libre",
}  # fmt: skip
_ILL = {"positives", "positivos", "abnormal", "malignant", "maligno"}
_LEGEND = re.compile(r"(\w{1,3}|\(\w\))(?: =|: class) (.+)")


@dataclass(frozen=True)
class Sides:
    """The classes of the rows and of the columns. `rows` is what their labels say the rows are."""

    down: list[str]
    across: list[str]
    rows: Axis | None = None
    positive: str | None = None
    doubt: WarningNote | None = None


def matched(ways: Sequence[tuple[list[str], list[str]]]) -> tuple[int, Sides] | None:
    """Of some ways to read the labels down and across, find the one in which they agree best.

    Gives its place, and the classes named alike on both sides.
    """
    bare = {place: sides for place, way in enumerate(ways) if (sides := _bare(*way))}
    matches = (_as_written, _by_legend, _without_shared_words, _by_polarity, _by_abbreviation)
    for agree, match in product((_are_the_same, _overlap), matches):
        for place, sides in bare.items():
            if found := next(filter(agree, match(sides)), None):
                return place, found
    return None


def matched_by_order(ways: Sequence[tuple[list[str], list[str]]]) -> tuple[int, Sides] | None:
    """Take the diagonal for the right answers, and say so."""
    fitting = [at for at, way in enumerate(ways) if len(way[0]) == len(way[1]) and _bare(*way)]
    if not fitting:
        return None
    down, across = ways[fitting[0]]
    doubt = WarningNote(
        "The matrix's rows ({rows}) and columns ({columns}) have different labels, and were "
        "matched by their order. If that is wrong, give both the same labels.",
        rows=down,
        columns=across,
    )
    return fitting[0], Sides(across, across, doubt=doubt)


def on_lone_labels(sides: Sides, rows: Axis | None) -> WarningNote | None:
    """Doubt a label that is on one side only, unless it may well be a class never predicted."""
    no_column, no_row = _only_in(sides.down, sides.across), _only_in(sides.across, sides.down)
    edges = [label for label in (sides.across[0], sides.across[-1]) if not is_number(label)]
    is_never_predicted = rows == "predicted" and not no_column and not {*no_row} & {*edges}
    if (is_never_predicted or not no_row) and not any(map(may_be_a_margin, no_column)):
        return None
    return WarningNote(
        "These labels are on only one side of the matrix, and each was counted as a class: "
        "{names}. Check for a misspelt label, a missing row, or a row or column that is no class.",
        names=[*no_column, *no_row],
    )


def _only_in(side: list[str], other: list[str]) -> list[str]:
    keys = set(map(labels.key, other))
    return [label for label in side if labels.key(label) not in keys]


def _bare(down: list[str], across: list[str]) -> Sides | None:
    down, across = ([label.rstrip(":′' ") for label in side] for side in (down, across))
    if not (_are_classes(down) and _are_classes(across)):
        return None
    (down, down_axis), (across, across_axis) = without_axis(down), without_axis(across)
    if set(down) != set(across):
        down, across = _without_signs(down), _without_signs(across)
    return Sides(down, across, down_axis or OTHER_AXIS.get(across_axis))


def _without_signs(side: list[str]) -> list[str]:
    """Take off footnote signs, unless they tell the classes apart."""
    bare = [re.sub(f"[{SIGNS}]", "", label).strip() for label in side]
    return bare if _are_classes(bare) else side


def _are_classes(side: list[str]) -> bool:
    keys = {labels.key(label) for label in side}
    is_fraction = any(is_number(label) and read_number(label) % 1 for label in side)
    return len(keys) == len(side) and "" not in keys and not is_fraction


def _are_the_same(sides: Sides) -> bool:
    is_square = len(sides.down) == len(sides.across)
    return is_square and _overlap(sides) and not _only_in(sides.down, sides.across)


def _overlap(sides: Sides) -> bool:
    """A class that is never predicted has a row but no column in a cross-tabulation."""
    down, across = ({labels.key(label) for label in side} for side in (sides.down, sides.across))
    are_distinct = len(down) == len(sides.down) and len(across) == len(sides.across)
    if len(down) == len(across) == 2 and are_distinct:
        return down == across
    return are_distinct and len(down) >= 2 and 2 * len(down & across) >= len(down | across)


def _as_written(sides: Sides) -> Iterator[Sides]:
    yield sides


def _by_legend(sides: Sides) -> Iterator[Sides]:
    """The columns have letters, which the rows explain: "a = yes" or "(a): class yes"."""
    entries = [_LEGEND.fullmatch(label) for label in sides.down]
    legend = {entry[1]: entry[2] for entry in entries if entry}
    if len(legend) == len(entries) and set(sides.across) <= legend.keys():
        yield replace(sides, down=list(legend.values()), across=[legend[k] for k in sides.across])


def _without_shared_words(sides: Sides) -> Iterator[Sides]:
    """Each side repeats a word of its own, in any language: "Tahmin_0" and "Gerçek_0"."""
    down, across = without_affixes(sides.down), without_affixes(sides.across)
    for first, second in ((down, sides.across), (sides.down, across), (down, across)):
        yield replace(sides, down=first, across=second)


def _by_polarity(sides: Sides) -> Iterator[Sides]:
    """A diagnostic table: "Test positive" goes with "Disease present"."""
    down, across = _positive_place(sides.down), _positive_place(sides.across)
    if down is not None and across is not None:
        names = sides.across
        yield replace(sides, down=names if down == across else names[::-1], positive=names[across])


def _by_abbreviation(sides: Sides) -> Iterator[Sides]:
    """The columns have only the start of each name."""
    full = [
        [name for name in sides.down if name.casefold().startswith(short.rstrip(".").casefold())]
        for short in sides.across
    ]
    if all(len(names) == 1 for names in full) and not any(map(is_number, sides.across)):
        yield replace(sides, across=[names[0] for names in full])


def _positive_place(side: list[str]) -> int | None:
    # Numbers that are no pair such as 0 and 1 are a row of counts.
    if len(side) != 2 or (any(map(is_number, side)) and not labels.conventional_pair(side)):
        return None
    first, second = map(_polarity, without_affixes(side))
    if first == second:
        return None
    return 0 if first is True or second is False else 1


def _polarity(label: str) -> bool | None:
    found = set(words(label))
    if found & {*NEGATIONS, *_WELL} or label.startswith(("~", "¬")):
        return False
    if sign := re.search(r"([+−–-])(?:ve)?\)?$", label):
        return sign[1] == "+"
    sides = {labels.polarity(word) for word in found if len(word) > 1 or len(found) == 1} - {None}
    if found & _ILL:
        return True
    return sides.pop() if len(sides) == 1 else None

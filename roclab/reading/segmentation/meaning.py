"""What a set's levels stand for: scores, objects or classes."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from enum import Enum, auto

from roclab.language import Message, joined
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.formats.raster import FIRST_COLOUR
from roclab.reading.segmentation.masks import IF_INSTANCES, level_names, not_binary, on_two_levels
from roclab.reading.segmentation.tally import WHITES, Tally

_VOID = 255  # Pascal VOC and Cityscapes give it to the pixels that are not to be judged.


class Kind(Enum):
    """What a set's maps hold."""

    SCORES = auto()
    OBJECTS = auto()
    CLASSES = auto()


@dataclass(frozen=True)
class Meaning:
    """`levels` are the masks'. Unless they are classes, all but `ground` are the object."""

    kind: Kind
    levels: list[float]
    ground: float = 0
    notes: tuple[Note, ...] = ()


def meaning_of(tallies: Sequence[Tally], *, invert_mask: bool) -> Meaning:
    actual = {level for tally in tallies for level in tally.mask_levels}
    predicted = {level for tally in tallies for level in tally.map_levels}
    levels = sorted(actual)
    are_labels = all(tally.table is not None for tally in tallies)
    are_binary = are_labels and all(len({*tally.map_levels} - {0}) <= 1 for tally in tallies)
    mixed = [tally for tally in tallies if len({*tally.mask_levels} - {0}) > 1]
    has_classes = bool(mixed) or _marks(actual) > 1
    # Maps of one object cannot be judged on several, unless 0 is not the masks' ground.
    finds_one = are_binary and _marks(predicted) <= 1
    if has_classes and are_labels and predicted <= actual and not (finds_one and 0 in actual):
        if len(actual) > limits.MOST_LABELS:
            raise _too_many_classes()
        doubts = (*_on_classes(tallies, levels), *_on_void(mixed, predicted, Kind.CLASSES))
        return Meaning(Kind.CLASSES, levels, notes=doubts)

    are_marks = all(level in {0, *WHITES, *actual} or level >= FIRST_COLOUR for level in predicted)
    kind = Kind.OBJECTS if are_binary and are_marks else Kind.SCORES
    if mixed and len(actual) == 2:
        ground, other = levels if _is_lowest_commoner(tallies, levels[0]) else levels[::-1]
        return Meaning(kind, levels, ground, (on_two_levels(ground, other, invert_mask),))
    if mixed:
        _check_one_object(tallies, mixed, actual, finds_one=finds_one)
    notes = [*_on_void(mixed, predicted, kind)] or [*_on_merging(levels, has_classes)]
    return Meaning(kind, levels, notes=tuple(notes))


def _marks(levels: Set[float]) -> int:
    """Count the levels other than 0. Files mark one object with 1, 255 or 65535 alike."""
    return len({1 if level in WHITES else level for level in levels - {0}})


def _is_lowest_commoner(tallies: Sequence[Tally], lowest: float) -> bool:
    at_lowest = sum(t.pixels_at_lowest_level for t in tallies if t.mask_levels[0] == lowest)
    return 2 * at_lowest >= sum(tally.pixels for tally in tallies)


def _check_one_object(
    tallies: Sequence[Tally], mixed: Sequence[Tally], actual: Set[float], *, finds_one: bool
) -> None:
    """Refuse to merge the masks' levels if the maps look like classes, or the masks blurred."""
    if not finds_one and all(tally.table is not None for tally in tallies):
        odd = next(tally for tally in tallies if {*tally.map_levels} - actual)
        message = Message(
            "The map {file} has levels that no mask has: {stray}. The masks' classes are "
            "{levels}. Save the maps with the masks' levels, both as numbers or both as colours.",
            file=odd.map_name,
            stray=level_names(sorted({*odd.map_levels} - actual)),
            levels=level_names(sorted(actual)),
        )
        if _look_numbered(tallies):
            message = joined(message, IF_INSTANCES)
        raise Refusal(message)
    if all(tally.is_lossy and tally.highest <= limits.MOST_LABELS for tally in tallies):
        message = Message(
            "The map {file} is a JPEG, which does not keep the levels of classes. Save it as PNG.",
            file=tallies[0].map_name,
        )
        raise Refusal(message)
    if any(_marks({*t.map_levels}) > 1 and {*t.map_levels} <= actual for t in tallies):
        message = Message(
            "The map {file} is a JPEG or has too many levels, while others hold the masks' "
            "classes. Save it as they were saved, and resize it only by nearest neighbour.",
            file=next(tally.map_name for tally in tallies if tally.table is None),
        )
        raise Refusal(message)
    if blurred := next((tally for tally in mixed if not tally.mask_is_clean), None):
        raise not_binary(blurred.mask_name, blurred.mask_levels)
    if 0 not in actual:
        message = Message(
            "The masks have the levels {levels}, and no 0 for the background. Save them with 0 "
            "for the background, or give maps of the same classes.",
            levels=level_names(sorted(actual)),
        )
        raise Refusal(message)


def _look_numbered(tallies: Sequence[Tally]) -> bool:
    """Objects are numbered from 1 in every mask, whereas a mask may lack any class."""
    return all(t.mask_is_numbered or {*t.mask_levels} <= {0, 1} for t in tallies)


def _on_classes(tallies: Sequence[Tally], levels: list[float]) -> Iterator[Note]:
    if 254 in levels and 255 in levels:
        yield WarningNote(
            "Levels 254 and 255 were taken as two classes. If both stand for the object, save the "
            "maps with only 0 and 255."
        )
    elif len(levels) > 2 and _look_numbered(tallies):
        text = Message("Each of the masks' levels was taken as a class.")
        counts_vary = len({len(tally.mask_levels) for tally in tallies}) > 1
        kind = WarningNote if counts_vary else Note
        yield kind("{text} {more}", text=text, more=IF_INSTANCES)


def _on_merging(levels: list[float], has_classes: bool) -> Iterator[Note]:
    if has_classes:
        yield WarningNote(
            "The masks have the levels {levels}, and the maps tell only object from background, "
            "so every level but 0 was taken as the object. If the levels are classes, give maps "
            "of those classes, or masks of just one.",
            levels=level_names(levels),
        )


def _on_void(mixed: Sequence[Tally], predicted: Set[float], kind: Kind) -> Iterator[Note]:
    """Beside small class numbers, 255 is rarely a class."""
    is_void = any(
        tally.mask_levels[-1] == _VOID and tally.mask_levels[-2] <= limits.MOST_LABELS
        for tally in mixed
    )
    if is_void and kind is not Kind.CLASSES:
        yield WarningNote(
            "Every level of the masks but 0 was taken as the object, 255 too. If 255 marks pixels "
            "to ignore, as in Pascal VOC, the figures differ from those that leave them out."
        )
    elif is_void and _VOID not in predicted:
        yield WarningNote(
            "Level 255 is in the masks and in no map, so it counts as a class with an IoU of 0. "
            "If it marks pixels to ignore, as in Pascal VOC, the figures are lower than those "
            "that leave them out."
        )


def _too_many_classes() -> Refusal:
    message = Message(
        "The masks have more levels than the limit of {limit} classes. Merge some classes.",
        limit=limits.MOST_LABELS,
    )
    return Refusal(message)

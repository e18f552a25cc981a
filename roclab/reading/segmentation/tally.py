"""Counts one image's pixels, both as scores and as labels: only the whole set tells which."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.predictions import Integers
from roclab.reading import limits
from roclab.reading.formats.raster import FIRST_COLOUR
from roclab.reading.segmentation.alignment import Layer
from roclab.reading.segmentation.masks import Labels, level_name, read_mask
from roclab.reading.segmentation.scores import Histogram, read_scores

_WHITES = {1, 255, 65535}


class Kind(Enum):
    """What a set's maps hold."""

    SCORES = auto()
    OBJECTS = auto()
    CLASSES = auto()


@dataclass(frozen=True, eq=False)
class Tally:
    """`table` counts each of the `mask_levels` against each of the `map_levels`.

    A map that cannot be one of labels has neither levels nor table. One that is all black has no
    `white`, since it fits any scale.
    """

    map_name: str
    mask_name: str
    mask_levels: list[float]
    map_levels: list[float]
    table: Integers | None
    white: int | None
    is_float: bool
    is_in_colour: bool


def count(
    map_: Layer, mask_layer: Layer, invert_image: bool, invert_mask: bool
) -> tuple[Tally, Histogram]:
    mask, raster = read_mask(mask_layer), map_.decode()
    scores = read_scores(map_.file.name, raster, invert_image)
    histogram = Histogram.of(scores, mask.plane == 0 if invert_mask else mask.plane != 0)
    levels, table = [], None
    if len(histogram.steps) <= limits.MOST_LABELS and not map_.file.is_lossy:
        predicted = Labels.of(raster.labels())
        if predicted.could_be_classes:
            levels, shape = predicted.levels.tolist(), (len(mask.levels), len(predicted.levels))
            cells = mask.places() * shape[1] + predicted.places()
            table = np.bincount(cells.ravel(), minlength=shape[0] * shape[1]).reshape(shape)
    tally = Tally(
        map_name=map_.file.name,
        mask_name=mask_layer.file.name,
        mask_levels=mask.levels.tolist(),
        map_levels=levels,
        table=table,
        white=raster.white if invert_image or levels != [0] else None,
        is_float=scores.dtype.kind == "f",
        is_in_colour=raster.is_in_colour,
    )
    if table is None and not mask.is_binary:
        raise _not_labels(tally, tally)
    return tally, histogram


def kind_of(tallies: Sequence[Tally]) -> Kind:
    actual = {level for tally in tallies for level in tally.mask_levels}
    predicted = {level for tally in tallies for level in tally.map_levels}
    are_labels = all(tally.table is not None for tally in tallies)
    many = next((tally for tally in tallies if np.count_nonzero(tally.mask_levels) > 1), None)
    # Masks that mark their object with 1 here and 255 there still have two classes.
    has_classes = many or len({1 if level in _WHITES else level for level in actual - {0}}) > 1
    if has_classes and are_labels and predicted <= actual and len(actual) <= limits.MOST_LABELS:
        return Kind.CLASSES
    if many:
        odd = (t for t in tallies if t.table is None or not actual.issuperset(t.map_levels))
        raise _not_labels(many, next(odd, None))
    are_marks = all(level in {0, *_WHITES, *actual} or level >= FIRST_COLOUR for level in predicted)
    are_binary = all(np.count_nonzero(tally.map_levels) <= 1 for tally in tallies)
    return Kind.OBJECTS if are_labels and are_marks and are_binary else Kind.SCORES


def white_of(tallies: Sequence[Tally]) -> int:
    """Give the scale of maps of scores, which they must share."""
    example = {tally.white: tally.map_name for tally in tallies if tally.white}
    if len(example) > 1:
        message = Message(
            "The maps {files} have different scales, up to {whites}, so no θ suits them all. "
            "Save every map in the same way.",
            files=list(example.values()),
            whites=[Verbatim(white) for white in example],
        )
        raise Refusal(message)
    return next(iter(example), 1)


def _not_labels(many: Tally, odd: Tally | None) -> Refusal:
    if odd is None:
        message = Message(
            "The masks have more levels than the limit of {limit} classes. Merge some classes.",
            limit=limits.MOST_LABELS,
        )
        return Refusal(message)
    message = Message(
        "The mask {file} is not binary: it has the levels {levels}. If they are classes, the map "
        "{map} must use only the masks' levels, and not be a JPEG. If not, use only 0 and 255: "
        "resizing a mask adds levels at the edges.",
        file=many.mask_name,
        levels=[Verbatim(level_name(level)) for level in many.mask_levels],
        map=odd.map_name,
    )
    return Refusal(message)

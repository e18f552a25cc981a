"""Counts one image's pixels, both as scores and as labels: only the whole set tells which."""

from dataclasses import dataclass

import numpy as np

from roclab.language import Message, joined
from roclab.language.refusal import Refusal
from roclab.predictions import Integers
from roclab.reading import limits
from roclab.reading.segmentation.alignment import Layer
from roclab.reading.segmentation.masks import IF_INSTANCES, Labels, are_instances, read_mask
from roclab.reading.segmentation.scores import Histogram, inverted, read_scores

WHITES = (1, 255, 65535)


@dataclass(frozen=True)
class Polarity:
    """Which way a set's maps and masks run.

    `ground` is the masks' level that is not the object.

    An inverted score is `top` − level. Until the scale is known, `top` is each file's white.
    """

    invert_image: bool
    invert_mask: bool
    ground: float = 0
    top: float | None = None


@dataclass(frozen=True, eq=False)
class Tally:
    """What was counted of one image.

    `table` counts each of the `mask_levels` against each of the `map_levels`.

    A map that cannot be one of labels has neither levels nor table. Its stored scores run from
    `lowest` to `highest`, and `white` is that of their type.
    """

    map_name: str
    mask_name: str
    mask_levels: list[float]
    mask_is_clean: bool
    mask_is_numbered: bool
    pixels: int
    pixels_at_lowest_level: int
    pixels_above_one: int
    map_levels: list[float]
    table: Integers | None
    lowest: float
    highest: float
    white: int
    has_fixed_scale: bool
    is_lossy: bool
    is_in_colour: bool


def count(map_: Layer, mask_layer: Layer, polarity: Polarity) -> tuple[Tally, Histogram]:
    mask, raster = read_mask(mask_layer), map_.decode()
    scores = stored = read_scores(map_.file.name, raster)
    if polarity.invert_image:
        scores = inverted(stored, raster.white if polarity.top is None else polarity.top)
    histogram = Histogram.of(scores, mask.is_object(polarity.ground) != polarity.invert_mask)
    levels, table = [], None
    if len(histogram.scores) <= limits.MOST_LABELS and not map_.file.is_lossy:
        predicted = Labels.of(raster.labels())
        if predicted.could_be_classes:
            levels, shape = predicted.levels.tolist(), (len(mask.levels), len(predicted.levels))
            cells = mask.places() * shape[1] + predicted.places()
            table = np.bincount(cells.ravel(), minlength=shape[0] * shape[1]).reshape(shape)
    elif mask.are_numbers and stored.dtype.kind != "f" and not map_.file.is_lossy:
        _check_not_instances(map_.file.name, Labels.of(stored))
    tally = Tally(
        map_name=map_.file.name,
        mask_name=mask_layer.file.name,
        mask_levels=mask.levels.tolist(),
        mask_is_clean=mask.is_clean,
        mask_is_numbered=mask.are_numbers,
        pixels=mask.plane.size,
        pixels_at_lowest_level=int(np.count_nonzero(mask.plane == mask.levels[0])),
        pixels_above_one=int(np.count_nonzero(stored > 1)),
        map_levels=levels,
        table=table,
        lowest=float(stored.min()),
        highest=float(stored.max()),
        white=raster.white,
        has_fixed_scale=stored.dtype in (np.uint8, np.uint16),
        is_lossy=map_.file.is_lossy,
        is_in_colour=raster.is_in_colour,
    )
    return tally, histogram


def _check_not_instances(name: str, predicted: Labels) -> None:
    """Too many objects to be classes would otherwise have their numbers taken as scores."""
    if predicted.are_numbers and are_instances(predicted):
        message = Message("The map {file} seems to give each object a number.", file=name)
        raise Refusal(joined(message, IF_INSTANCES))

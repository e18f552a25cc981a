"""Turns a set's stored values into classes and scores, for the counts and for a preview."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.predictions import Integers
from roclab.predictions.pixels import BACKGROUND, OBJECT, Preview
from roclab.reading.formats.raster import Plane, reduced
from roclab.reading.segmentation import scores
from roclab.reading.segmentation.alignment import (
    Layer,
    layer_over,
    mask_layer,
    photograph_over,
)
from roclab.reading.segmentation.masks import level_name
from roclab.reading.segmentation.meaning import Kind, Meaning
from roclab.reading.segmentation.pairing import Files
from roclab.reading.segmentation.rounding import Precision
from roclab.reading.segmentation.sample import sample_of
from roclab.reading.segmentation.tally import Polarity, Tally


@dataclass(frozen=True)
class Coding:
    meaning: Meaning
    polarity: Polarity
    precision: Precision

    def __post_init__(self) -> None:
        is_inverted = self.polarity.invert_image or self.polarity.invert_mask
        if self.meaning.kind is Kind.CLASSES and is_inverted:
            message = Message(
                "The masks have several classes, so neither they nor the maps can be inverted."
            )
            raise Refusal(message)

    @property
    def classes(self) -> tuple[str, ...]:
        if self.meaning.kind is Kind.CLASSES:
            return tuple(map(level_name, self.meaning.levels))
        return BACKGROUND, OBJECT

    def actual(self, labels: Plane) -> Integers:
        return self._codes(labels, self.polarity.ground, self.polarity.invert_mask)

    def predicted(self, labels: Plane) -> Integers:
        return self._codes(labels, 0, self.polarity.invert_image)

    def _codes(self, labels: Plane, ground: float, invert: bool) -> Integers:
        if self.meaning.kind is Kind.CLASSES:
            return np.searchsorted(self.meaning.levels, labels)
        return np.asarray((labels != int(ground)) != invert, np.int16)

    def rows_of(self, tally: Tally) -> list[Plane]:
        assert tally.table is not None
        actual, predicted = np.nonzero(tally.table)
        return [
            self.actual(np.take(tally.mask_levels, actual)),
            self.predicted(np.take(tally.map_levels, predicted)),
            tally.table[actual, predicted],
        ]

    def preview(self, files: Files, size: int, positive: int, *, lower: bool) -> Preview:
        mask = mask_layer(files.mask)
        actual, raster = self.actual(mask.decode().labels()), layer_over(mask, files.map).decode()
        if self.meaning.kind is Kind.SCORES:
            levels = scores.read_scores(str(files.map.path), raster)
            if self.polarity.invert_image:
                levels = scores.inverted(levels, self.polarity.top or 0)
            kept = sample_of(actual == positive, levels, size, lower=lower)
            shown = Preview(actual[kept], self.precision.rounded(levels[kept]), None, None)
        else:
            predicted = self.predicted(raster.labels())
            kept = sample_of(actual == positive, predicted == positive, size)
            shown = Preview(actual[kept], None, predicted[kept], None)
        layer = photograph_over(mask, files.photograph) if files.photograph else None
        return replace(shown, photograph=_scaled(layer, shown.actual.shape)) if layer else shown


def _scaled(photograph: Layer, shape: tuple[int, ...]) -> NDArray[np.uint8]:
    colours = photograph.decode().changed(lambda plane: reduced(plane, 4 * max(shape))).visible()
    return np.asarray(Image.fromarray(colours).resize((shape[1], shape[0])))

"""From maps and masks to `Predictions` whose cases are pixels, one image at a time.

A row stands for all the pixels of one image that share a level and a class.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from roclab.language import Message, exact
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import Integers, Model, OtherColumn, Predictions
from roclab.predictions.pixels import BACKGROUND, IMAGE_COLUMN, OBJECT, Pixels, Preview
from roclab.reading.bundles import Bundle
from roclab.reading.formats.grid import Progress
from roclab.reading.formats.raster import Plane, reduced
from roclab.reading.segmentation import scores
from roclab.reading.segmentation.alignment import Doubts, layer_over, mask_layer
from roclab.reading.segmentation.masks import level_name
from roclab.reading.segmentation.pairing import Files, pair
from roclab.reading.segmentation.tally import Kind, Tally, count, kind_of, white_of

__all__ = ["read_segmentation"]


def read_segmentation(
    maps: Bundle,
    masks: Bundle,
    photographs: Bundle | None = None,
    *,
    invert_image: bool = False,
    invert_mask: bool = False,
    progress: Progress = lambda share: None,
) -> Predictions:
    """Read one segmenter's maps. With `invert_image`, a score is white − level."""
    images = pair(maps, masks, photographs)
    tallies, histograms, doubts = [], scores.Histograms(), Doubts()
    for done, files in enumerate(images, 1):
        mask = mask_layer(files.mask)
        map_ = layer_over(mask, files.map)
        doubts.add(mask, map_, *([layer_over(mask, files.photograph)] if files.photograph else []))
        tally, histogram = count(map_, mask, invert_image, invert_mask)
        tallies.append(tally)
        histograms.add(histogram)
        progress(done / len(images))

    levels = sorted({level for tally in tallies for level in tally.mask_levels})
    coding = _Coding(kind_of(tallies), levels, histograms.power, invert_image, invert_mask)
    name = images[0].map.path.name if maps.is_a_lone_file else maps.name
    notes = [*doubts.notes(), *(_on_photographs(images) if photographs else ())]
    if coding.kind is Kind.SCORES:
        white = white_of(tallies)
        sizes, (actual, steps, frequency) = _joined([_of_scores(h) for h in histograms.each])
        model = Model(name, class_scores={OBJECT: scores.values_of(steps, coding.power)})
        notes += _on_scores(tallies, coding.power)
    else:
        white = None
        sizes, (actual, predicted, frequency) = _joined([coding.rows_of(t) for t in tallies])
        model = Model(name, predicted=predicted.astype(np.int16))
    files_of = {files.name: files for files in images}
    names = np.array(list(files_of), dtype=object)
    return Predictions(
        file=name,
        classes=coding.classes,
        actual=actual.astype(np.int16),
        models=(model,),
        usable=np.ones(len(actual), dtype=bool),
        truth_column=images[0].mask.path.name if masks.is_a_lone_file else masks.name,
        frequency=frequency,
        evident_positive=None if coding.kind is Kind.CLASSES else OBJECT,
        other_columns=(OtherColumn(IMAGE_COLUMN, lambda: np.repeat(names, sizes)),),
        notes=tuple(notes),
        pixels=Pixels(tuple(names), lambda n, size: coding.preview(files_of[n], size), white),
    )


@dataclass(frozen=True)
class _Coding:
    """How a set's stored values become classes and scores. `levels` are those of its masks."""

    kind: Kind
    levels: list[float]
    power: int
    invert_image: bool
    invert_mask: bool

    def __post_init__(self) -> None:
        if self.kind is Kind.CLASSES and (self.invert_image or self.invert_mask):
            message = Message(
                "The masks have several classes, so neither they nor the maps can be inverted."
            )
            raise Refusal(message)

    @property
    def classes(self) -> tuple[str, ...]:
        if self.kind is Kind.CLASSES:
            return tuple(map(level_name, self.levels))
        return BACKGROUND, OBJECT

    def codes(self, labels: Plane, invert: bool) -> Integers:
        if self.kind is Kind.CLASSES:
            return np.searchsorted(self.levels, labels)
        return np.asarray((labels != 0) != invert, np.int16)

    def rows_of(self, tally: Tally) -> list[Integers]:
        assert tally.table is not None
        actual, predicted = np.nonzero(tally.table)
        return [
            self.codes(np.take(tally.mask_levels, actual), self.invert_mask),
            self.codes(np.take(tally.map_levels, predicted), self.invert_image),
            tally.table[actual, predicted],
        ]

    def preview(self, files: Files, size: int) -> Preview:
        mask = mask_layer(files.mask)
        actual = self.codes(reduced(mask.decode().labels(), size), self.invert_mask)
        raster, photograph = layer_over(mask, files.map).decode(), None
        if files.photograph:
            whole = layer_over(mask, files.photograph).decode()
            photograph = whole.changed(lambda plane: reduced(plane, size)).visible()
        if self.kind is not Kind.SCORES:
            predicted = self.codes(reduced(raster.labels(), size), self.invert_image)
            return Preview(actual, None, predicted, photograph)
        levels = scores.read_scores(str(files.map.path), raster, self.invert_image)
        shown = scores.rounded(reduced(levels, size), scores.power_for(levels), self.power)
        return Preview(actual, shown, None, photograph)


def _of_scores(histogram: scores.Histogram) -> list[Integers]:
    row, actual = np.nonzero(histogram.counts)
    return [actual, histogram.steps[row], histogram.counts[row, actual]]


def _joined(parts: Sequence[list[Integers]]) -> tuple[list[int], list[Integers]]:
    """Give each image's number of rows, and the columns of all."""
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    return [len(part[0]) for part in parts], columns


def _on_scores(tallies: Sequence[Tally], power: int) -> Iterator[Note]:
    if power > 0 or any(tally.is_float for tally in tallies):
        yield Note(
            "Scores are rounded down to a multiple of {step}. The counts are exact at any θ that "
            "is such a multiple.",
            step=exact(float(f"1e{power}")),
        )
    if coloured := [tally.map_name for tally in tallies if tally.is_in_colour]:
        yield WarningNote(
            "The maps {files} are in colour, and their brightness is taken as the score. If they "
            "were drawn with a colour scale, save the scores themselves instead.",
            files=coloured,
        )


def _on_photographs(images: Sequence[Files]) -> Iterator[Note]:
    if lacking := [files.name for files in images if not files.photograph]:
        yield WarningNote(
            "No photograph has the name of {images}. Name each one as its mask is named.",
            images=lacking,
        )

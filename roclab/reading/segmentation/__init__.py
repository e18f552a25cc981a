"""From maps and masks to `Predictions` whose cases are pixels, one image at a time.

A row stands for all the pixels of one image that share a level and a class.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from roclab.language import Message, Verbatim, exact
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import Integers, Model, OtherColumn, Predictions
from roclab.predictions.pixels import BACKGROUND, IMAGE_COLUMN, OBJECT, Pixels, Preview
from roclab.reading.bundles import Bundle
from roclab.reading.formats.grid import Progress
from roclab.reading.formats.raster import Plane, reduced
from roclab.reading.segmentation import scores
from roclab.reading.segmentation.alignment import (
    Doubts,
    Layer,
    layer_over,
    mask_layer,
    photograph_over,
)
from roclab.reading.segmentation.masks import level_name
from roclab.reading.segmentation.meaning import Kind, Meaning, meaning_of
from roclab.reading.segmentation.pairing import Files, pair
from roclab.reading.segmentation.rounding import Precision
from roclab.reading.segmentation.sample import sample_of
from roclab.reading.segmentation.scale import scale_of
from roclab.reading.segmentation.tally import Polarity, Tally, count

__all__ = ["read_segmentation"]

_HARMLESS_DOUBT = 0.001  # In the AUC, which is shown with three decimals.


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
    polarity = Polarity(invert_image, invert_mask)
    tallies, histograms, doubts = _count_all(images, polarity, progress)
    meaning = meaning_of(tallies, invert_mask=invert_mask)
    name = images[0].map.path.name if maps.is_a_lone_file else maps.name
    notes = [*meaning.notes, *doubts.notes(), *(_on_photographs(images) if photographs else ())]
    polarity, scale = replace(polarity, ground=meaning.ground), None
    if meaning.kind is Kind.SCORES:
        scale = scale_of(tallies)
        polarity = replace(polarity, top=scale.top)
        # Only the whole set tells its ground and its scale, and the first count assumed both.
        if meaning.ground or (invert_image and any(t.white != scale.top for t in tallies)):
            del histograms
            tallies, histograms, doubts = _count_all(images, polarity, progress)
    coding = _Coding(meaning, polarity, histograms.precision)
    if scale:
        notes += [*scale.notes, *_on_rounding(histograms), *_on_colours(tallies)]
        sizes, (actual, levels, frequency) = _joined([_of_scores(h) for h in histograms.each])
        model = Model(name, class_scores={OBJECT: levels})
    else:
        sizes, (actual, predicted, frequency) = _joined([coding.rows_of(t) for t in tallies])
        model = Model(name, predicted=predicted.astype(np.int16))
    files_of = {files.name: files for files in images}
    names = np.array(list(files_of), dtype=object)

    def preview(image: str, size: int, positive: int = 1, *, lower: bool = False) -> Preview:
        return coding.preview(files_of[image], size, positive, lower=lower)

    pixels = Pixels(tuple(names), preview)
    return Predictions(
        file=name,
        classes=coding.classes,
        actual=actual.astype(np.int16),
        models=(model,),
        usable=np.ones(len(actual), dtype=bool),
        truth_column=images[0].mask.path.name if masks.is_a_lone_file else masks.name,
        frequency=frequency,
        evident_positive=None if meaning.kind is Kind.CLASSES else OBJECT,
        other_columns=(OtherColumn(IMAGE_COLUMN, lambda: np.repeat(names, sizes)),),
        notes=tuple(notes),
        pixels=replace(pixels, white=scale.white, middle=scale.middle) if scale else pixels,
    )


def _count_all(
    images: Sequence[Files], polarity: Polarity, progress: Progress
) -> tuple[list[Tally], scores.Histograms, Doubts]:
    tallies, histograms, doubts = [], scores.Histograms(), Doubts()
    for done, files in enumerate(images, 1):
        mask = mask_layer(files.mask)
        map_ = layer_over(mask, files.map)
        doubts.add(mask, map_)
        if files.photograph:
            doubts.add_photograph(mask, files.photograph)
        tally, histogram = count(map_, mask, polarity)
        tallies.append(tally)
        histograms.add(histogram)
        progress(done / len(images))
    return tallies, histograms, doubts


@dataclass(frozen=True)
class _Coding:
    """How a set's stored values become classes and scores."""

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


def _of_scores(histogram: scores.Histogram) -> list[Plane]:
    row, actual = np.nonzero(histogram.counts)
    return [actual.astype(np.int16), histogram.scores[row], histogram.counts[row, actual]]


def _joined(parts: Sequence[list[Plane]]) -> tuple[list[int], list[Plane]]:
    """Give each image's number of rows, and the columns of all."""
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    return [len(part[0]) for part in parts], columns


def _on_rounding(histograms: scores.Histograms) -> Iterator[Note]:
    if not any(each.precision for each in histograms.each):
        return
    precision = histograms.precision
    if precision.digits:
        yield Note(
            "Scores are rounded down to a multiple of {step}, or more finely near 0 and 1 "
            "(significant digits: {digits}). The counts are exact at any θ of that precision.",
            step=exact(precision.step),
            digits=precision.digits,
        )
    else:
        yield Note(
            "Scores are rounded down to a multiple of {step}. The counts are exact at any θ that "
            "is such a multiple.",
            step=exact(precision.step),
        )
    if (doubt := scores.doubt_in_auc(histograms.each)) > _HARMLESS_DOUBT:
        yield WarningNote(
            "Rounding tied scores that differ, which may have moved the AUC by up to {doubt}, and "
            "other figures too. Evaluate fewer images at once, or save scores that are more "
            "spread out, such as logits.",
            doubt=Verbatim(f"{doubt:.2g}"),
        )


def _on_colours(tallies: Sequence[Tally]) -> Iterator[Note]:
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

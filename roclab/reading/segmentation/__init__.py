"""From maps and masks to `Predictions` whose cases are pixels, one image at a time.

A row stands for all the pixels of one image that share a level and a class.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from roclab.language import Verbatim, exact
from roclab.language.notes import Note, WarningNote
from roclab.predictions import Model, OtherColumn, Predictions
from roclab.predictions.pixels import IMAGE_COLUMN, OBJECT, Pixels, Preview
from roclab.reading.bundles import Bundle
from roclab.reading.formats.grid import Progress
from roclab.reading.formats.raster import Plane
from roclab.reading.segmentation import scores
from roclab.reading.segmentation.alignment import (
    Doubts,
    layer_over,
    mask_layer,
)
from roclab.reading.segmentation.coding import Coding
from roclab.reading.segmentation.meaning import Kind, meaning_of
from roclab.reading.segmentation.pairing import Files, pair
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
    polarity = replace(polarity, ground=meaning.ground)
    scale = None
    if meaning.kind is Kind.SCORES:
        scale = scale_of(tallies)
        polarity = replace(polarity, top=scale.top)
        # Only the whole set tells its ground and its scale, and the first count assumed both.
        if meaning.ground or (invert_image and any(t.white != scale.top for t in tallies)):
            del histograms
            tallies, histograms, doubts = _count_all(images, polarity, progress)
    coding = Coding(meaning, polarity, histograms.precision)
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
    tallies = []
    histograms = scores.Histograms()
    doubts = Doubts()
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

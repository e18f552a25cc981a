"""One image and its binary mask, with every pixel kept."""

from dataclasses import dataclass

import numpy as np

from roclab.language.notes import Note
from roclab.predictions import Mask
from roclab.reading.bundles import Member
from roclab.reading.formats.raster import Plane
from roclab.reading.segmentation.alignment import Doubts, layer_over, mask_layer
from roclab.reading.segmentation.masks import not_binary, on_two_levels, read_mask
from roclab.reading.segmentation.scores import read_scores


@dataclass(frozen=True, eq=False)
class MaskedImage:
    levels: Plane
    white: int
    is_object: Mask
    notes: tuple[Note, ...]


def read_masked_image(image: Member, mask: Member) -> MaskedImage:
    under, doubts = mask_layer(mask), Doubts()
    over = layer_over(under, image)
    doubts.add(under, over)
    labels, raster = read_mask(under), over.decode()
    ground, notes = 0, [*doubts.notes()]
    if len(labels.levels) > 2:
        raise not_binary(under.file.name, labels.levels.tolist())
    if not labels.is_binary:
        ground, rarer = sorted(labels.levels.tolist(), key=lambda at: labels.is_object(at).sum())
        notes.append(on_two_levels(ground, rarer))
    levels, white = read_scores(over.file.name, raster), raster.white
    if levels.dtype not in (np.uint8, np.uint16) and _are_of_8_bits(levels):
        levels, white = levels.astype(np.uint8), 255
    return MaskedImage(levels, white, labels.is_object(ground), tuple(notes))


def _are_of_8_bits(levels: Plane) -> bool:
    return bool(levels.min() >= 0 and 1 < levels.max() <= 255 and not (levels % 1).any())

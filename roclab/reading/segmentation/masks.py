"""The levels of a mask or of a map of labels, and the refusal of a blurred mask."""

from dataclasses import dataclass

import numpy as np

from roclab.language import Message, Verbatim, exact
from roclab.language.refusal import Refusal
from roclab.predictions import Mask
from roclab.reading import limits
from roclab.reading.formats.raster import FIRST_COLOUR, Plane
from roclab.reading.segmentation.alignment import Layer


@dataclass(frozen=True, eq=False)
class Labels:
    """Each pixel's stored value, and the distinct ones in rising order."""

    plane: Plane
    levels: Plane

    @classmethod
    def of(cls, plane: Plane) -> "Labels":
        low, high = plane.min(), plane.max()
        is_two_tone = ((plane == low) | (plane == high)).all()  # Far quicker than sorting.
        return cls(plane, np.unique([low, high] if is_two_tone else plane))

    @property
    def is_binary(self) -> bool:
        return bool(np.count_nonzero(self.levels) <= 1 and np.isfinite(self.levels).all())

    @property
    def could_be_classes(self) -> bool:
        is_whole = np.isfinite(self.levels).all() and not (self.levels % 1).any()
        return bool(is_whole and len(self.levels) <= limits.MOST_LABELS)

    def places(self) -> Plane:
        return np.searchsorted(self.levels, self.plane)


def read_mask(layer: Layer) -> Labels:
    mask = Labels.of(layer.decode().labels())
    if mask.is_binary or (mask.could_be_classes and not (layer.file.is_lossy or _is_blurred(mask))):
        return mask
    raise not_binary(layer.file.name, mask)


def not_binary(name: str, mask: Labels) -> Refusal:
    message = Message(
        "The mask {file} is not binary: it has the levels {levels}. Use only 0 and 1, or 0 "
        "and 255. Resizing a mask, or saving it as JPEG, adds levels at the edges.",
        file=name,
        levels=[Verbatim(level_name(level)) for level in mask.levels[:20].tolist()],
    )
    return Refusal(message)


def level_name(level: float) -> str:
    """
    >>> level_name(2.0), level_name(FIRST_COLOUR + 0xFF8000)
    ('2', '#ff8000')
    """
    if FIRST_COLOUR <= level < 2 * FIRST_COLOUR:
        return f"#{int(level) - FIRST_COLOUR:06x}"
    return str(int(level)) if level % 1 == 0 else str(exact(level))


def _is_blurred(mask: Labels) -> bool:
    """Resizing leaves black and white areas, with thin lines of other levels between them."""
    if len(mask.levels) < 3 or mask.levels[-1] <= limits.MOST_LABELS:
        return False
    plane, corner = mask.plane, mask.plane[1:, 1:]
    is_flat = (corner == plane[:-1, 1:]) & (corner == plane[1:, :-1]) & (corner == plane[:-1, :-1])
    is_between = (corner != mask.levels[0]) & (corner != mask.levels[-1])

    def are_areas(pixels: Mask, share: float) -> bool:
        return bool(np.count_nonzero(is_flat & pixels) >= share * np.count_nonzero(pixels))

    return are_areas(~is_between, 0.5) and not are_areas(is_between, 0.1)

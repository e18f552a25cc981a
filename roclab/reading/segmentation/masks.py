"""The levels of a mask or of a map of labels, and the refusal of a blurred mask."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roclab.language import Message, Verbatim, exact
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.predictions import Mask
from roclab.reading import limits
from roclab.reading.formats.raster import FIRST_COLOUR, Plane
from roclab.reading.segmentation.alignment import Layer

IF_INSTANCES = Message(
    "If the levels number the objects, save the maps with 255 for every object and 0 elsewhere."
)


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
    def are_whole(self) -> bool:
        return bool(np.isfinite(self.levels).all() and not (self.levels % 1).any())

    @property
    def could_be_classes(self) -> bool:
        return self.are_whole and len(self.levels) <= limits.MOST_LABELS

    @property
    def are_numbers(self) -> bool:
        """The levels are 0, 1, 2 and so on, with none left out."""
        return len(self.levels) > 2 and np.array_equal(self.levels, np.arange(len(self.levels)))

    @property
    def is_clean(self) -> bool:
        """The levels between the lowest and the highest fill areas, and not just their edges."""
        return len(self.levels) < 3 or _flat_share(self.plane, self.are_between()) >= 0.25

    def are_between(self) -> Mask:
        return np.asarray((self.plane != self.levels[0]) & (self.plane != self.levels[-1]))

    def is_object(self, ground: float) -> Mask:
        # A whole number spares converting every pixel to a float.
        return np.asarray(self.plane != int(ground))

    def places(self) -> Plane:
        return np.searchsorted(self.levels, self.plane)


def read_mask(layer: Layer) -> Labels:
    mask = Labels.of(layer.decode().labels())
    if mask.is_binary:
        return mask
    is_sharp = not _is_blurred(mask) if mask.could_be_classes else are_instances(mask)
    if is_sharp and not layer.file.is_lossy:
        return mask
    raise not_binary(layer.file.name, mask.levels[:20].tolist())


def not_binary(name: str, levels: Sequence[float]) -> Refusal:
    message = Message(
        "The mask {file} is not binary: it has the levels {levels}. Use only 0 and 1, or 0 "
        "and 255. Resizing a mask, or saving it as JPEG, adds levels at the edges.",
        file=name,
        levels=level_names(levels),
    )
    return Refusal(message)


def on_two_levels(ground: float, rarer: float, is_inverted: bool = False) -> Note:
    note = WarningNote(
        "The masks have two levels, and neither is 0. {object} was taken as the object and "
        "{background} as the background: unless the masks are inverted, the object is the rarer.",
        object=Verbatim(level_name(ground if is_inverted else rarer)),
        background=Verbatim(level_name(rarer if is_inverted else ground)),
    )
    return note.settled_by(None if is_inverted else "invert_mask")


def level_names(levels: Sequence[float]) -> list[Verbatim]:
    return [Verbatim(level_name(level)) for level in levels[:20]]


def level_name(level: float) -> str:
    """Write a level as its number, or a colour as #rrggbb.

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
    between = mask.are_between()
    return _flat_share(mask.plane, ~between) >= 0.5 and _flat_share(mask.plane, between) < 0.1


def are_instances(mask: Labels) -> bool:
    """Numbered objects are areas that often border on 0, which the shades of a picture do not."""
    if not mask.are_whole or _flat_share(mask.plane, mask.are_between()) < 0.5:
        return False
    left, right = mask.plane[:, :-1], mask.plane[:, 1:]
    is_border = left != right
    on_ground = np.count_nonzero(is_border & ((left == 0) | (right == 0)))
    return bool(2 * on_ground > np.count_nonzero(is_border))


def _flat_share(plane: Plane, chosen: Mask) -> float:
    """Give the share of some pixels that equal their three neighbours above and to the left."""
    corner, chosen = plane[1:, 1:], chosen[1:, 1:]
    is_flat = (corner == plane[:-1, 1:]) & (corner == plane[1:, :-1]) & (corner == plane[:-1, :-1])
    count = np.count_nonzero(chosen)
    return float(np.count_nonzero(is_flat & chosen) / count) if count else 1.0

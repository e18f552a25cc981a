"""What is kept of the images whose pixels are the cases."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roclab.language import OwnClass
from roclab.predictions.arrays import Floats, Integers

IMAGE_COLUMN = "image"
BACKGROUND, OBJECT = OwnClass("background"), OwnClass("object")


@dataclass(frozen=True, eq=False)
class Preview:
    """A pixel from each block of one image. `actual` and `predicted` hold places in the classes.

    A map gives either `scores`, rounded as they were counted, or `predicted`. The `photograph`
    has the same height and width, with red, green and blue last.
    """

    actual: Integers
    scores: Floats | None
    predicted: Integers | None
    photograph: NDArray[np.uint8] | None


@dataclass(frozen=True, eq=False)
class Pixels:
    """Says that the cases are pixels, and so are not independent.

    `preview` takes one of the `images` and the longest side wanted, and reads its files again.
    `white` is 255 or 65535 for grey levels, and 1 for other scores. Maps of labels have none.
    """

    images: tuple[str, ...]
    preview: Callable[[str, int], Preview]
    white: int | None

"""What is kept of the images whose pixels are the cases."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roclab.predictions.arrays import Floats, Integers

IMAGE_COLUMN = "image"
BACKGROUND, OBJECT = "background", "object"


@dataclass(frozen=True, eq=False)
class Preview:
    """Every nth pixel of one image. `actual` and `predicted` hold places in the classes.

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
    `white` is the top of the maps' scale: 1, 255 or 65535. Maps of labels have none.
    """

    images: tuple[str, ...]
    preview: Callable[[str, int], Preview]
    white: int | None

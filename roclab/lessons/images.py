"""Images and masks: drawn for the lesson, or read from a user's files."""

from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Literal, TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from roclab.language import Message
from roclab.language.notes import Note
from roclab.language.refusal import Refusal
from roclab.predictions import Mask
from roclab.reading.bundles import Member
from roclab.reading.formats.raster import Plane
from roclab.reading.segmentation.single import read_masked_image

SceneKind: TypeAlias = Literal["cells", "print"]

SIZE = 512
_BACKGROUND, _CONTRAST = 100, 56


@dataclass(frozen=True, eq=False)
class Scene:
    """Grey levels from 0 to `white`, and the pixels that really belong to an object."""

    grey: Plane
    mask: Mask
    white: int = 255
    notes: tuple[Note, ...] = ()

    def with_mask_inverted(self) -> "Scene":
        return replace(self, mask=~self.mask)


def draw_scene(kind: SceneKind, noise: int, light: int) -> Scene:
    """Draw bright "cells" or dark "print". `light` is the change in level across the image."""
    random = np.random.default_rng(7)
    shapes = Image.new("1", (SIZE, SIZE))
    pen = ImageDraw.Draw(shapes)
    if kind == "cells":
        for row, column in np.ndindex(4, 4):
            x, y = np.array([column, row]) * 128 + 64 + random.uniform(-18, 18, 2)
            wide, high = random.uniform(22, 46, 2)
            pen.ellipse((x - wide, y - high, x + wide, y + high), fill=1)
    else:
        font = ImageFont.load_default(size=170)
        pen.text((SIZE / 2, SIZE / 2), "ROC\nAUC", 1, font, anchor="mm", spacing=40, stroke_width=4)
    mask = np.asarray(shapes, dtype=bool)
    is_bright = mask if kind == "cells" else ~mask
    grey = np.where(is_bright, _BACKGROUND + _CONTRAST, _BACKGROUND)
    lit = grey + light * np.linspace(-0.5, 0.5, SIZE) + noise * random.normal(size=mask.shape)
    return Scene(lit.round().clip(0, 255).astype(np.uint8), mask)


def read_scene(image: tuple[str, bytes], mask: tuple[str, bytes]) -> Scene:
    """Read an image and its mask, each given as a name and its bytes."""
    read = read_masked_image(_member(*image), _member(*mask))
    if not (read.levels.min() >= 0 and read.levels.max() <= read.white):
        message = Message(
            "{file} must have 8 or 16 bits a pixel, or probabilities from 0 to 1.", file=image[0]
        )
        raise Refusal(message)
    # SciPy's filters take neither the narrowest floats nor the widest.
    if read.levels.dtype.kind == "f":
        kind: type = np.float32 if read.levels.itemsize <= 4 else np.float64
    else:
        kind = np.uint16 if read.white > 255 else np.uint8
    return Scene(read.levels.astype(kind, copy=False), read.is_object, read.white, read.notes)


def _member(name: str, data: bytes) -> Member:
    return Member(PurePosixPath(name), lambda: data)

"""Images and masks: drawn for the lesson, or read from a user's files."""

import io
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, ImageOps

from roclab.language import Message, Verbatim, exact
from roclab.language.refusal import Refusal
from roclab.predictions import Mask

SIZE = 512
MOST_MEGAPIXELS = 25
_BACKGROUND, _CONTRAST = 100, 56


@dataclass(frozen=True, eq=False)
class Scene:
    """Grey levels from 0 to `white`, and the pixels that really belong to an object."""

    grey: NDArray[Any]
    mask: Mask
    white: int = 255


def draw_scene(kind: str, noise: int, light: int) -> Scene:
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
    grey = _BACKGROUND + _CONTRAST * (mask if kind == "cells" else ~mask)
    lit = grey + light * np.linspace(-0.5, 0.5, SIZE) + noise * random.normal(size=mask.shape)
    return Scene(lit.round().clip(0, 255).astype(np.uint8), mask)


def read_scene(image: tuple[str, bytes], mask: tuple[str, bytes]) -> Scene:
    """Read an image and its mask, each given as a name and its bytes."""
    picture, outline = _open(*image), _open(*mask)
    if picture.size != outline.size:
        raise Refusal(
            Message(
                "The image is {image} pixels and the mask is {mask}. They must be the same size.",
                image=Verbatim("{} × {}".format(*picture.size)),
                mask=Verbatim("{} × {}".format(*outline.size)),
            )
        )
    grey = _levels(picture)
    white = 1 if grey.dtype.kind == "f" else 255 if grey.dtype == np.uint8 else 65535
    if not (grey.min() >= 0 and grey.max() <= white):
        message = Message(
            "{file} must have 8 or 16 bits a pixel, or probabilities from 0 to 1.", file=image[0]
        )
        raise Refusal(message)
    return Scene(grey, _binary(mask[0], outline), white)


def _open(name: str, data: bytes) -> Image.Image:
    too_large = Message(
        "{file} is larger than the limit of {limit} megapixels. Crop or reduce it, and its mask.",
        file=name,
        limit=MOST_MEGAPIXELS,
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "TIFF"])
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise Refusal(too_large)
            upright = ImageOps.exif_transpose(image)
            return upright.convert("RGB") if upright.mode == "LAB" else upright
    except Image.DecompressionBombError:
        raise Refusal(too_large) from None
    except (OSError, ValueError, SyntaxError, TypeError):
        message = Message("{file} is damaged, or is not a PNG, JPEG or TIFF image.", file=name)
        raise Refusal(message) from None


def _levels(image: Image.Image) -> NDArray[Any]:
    """Give one level for each pixel; of a colour, its luminance."""
    if image.mode.startswith(("I", "F")):
        return np.asarray(image)
    return np.asarray((image.convert("RGBA") if image.mode == "P" else image).convert("L"))


def _binary(name: str, image: Image.Image) -> Mask:
    """White, or any one colour, is object; black or transparent is background."""
    levels = _levels(image)
    if levels.min() == levels.max() and image.has_transparency_data:
        levels = np.asarray(image.convert("RGBA").getchannel("A"))
    if ((levels == 0) | (levels == levels.max())).all():
        return np.asarray(levels > 0)
    # Annotation tools store 0 and 1 as indices into a palette of any colours.
    if image.mode == "P" and np.asarray(image).max() <= 1:
        return np.asarray(image) > 0
    raise Refusal(
        Message(
            "The mask {file} is not binary: it has the levels {levels}. Use only 0 and 1, or 0 "
            "and 255. Resizing a mask, or saving it as JPEG, adds levels at the edges.",
            file=name,
            levels=[exact(level) for level in np.unique(levels)[:20]],
        )
    )

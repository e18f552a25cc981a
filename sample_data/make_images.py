"""Writes the sample images: the digits' pictures, and drawn cells with two segmenters' maps."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter
from scipy.special import expit
from sklearn.datasets import load_digits

WIDTH, HEIGHT = 128, 96
CELLS = (7, 5, 9, 2, 6, 4, 8, 1, 5, 3, 6, 0)  # In each image.
STAIN = np.array([0.75, 1.1, 0.9])


def write(folder: Path, digit_ids: Sequence[int], seed: int) -> None:
    digits = load_digits().images
    pictures = {f"{id_}.png": 255 - digits[id_] * 255 / 16 for id_ in digit_ids}
    _zip(folder / "digits_pictures.zip", pictures)
    random = np.random.default_rng(seed)
    drawn = {f"cells{n:02}": _draw(cells, random) for n, cells in enumerate(CELLS, 1)}
    sets = {
        "masks": {f"{name}_mask.png": 255 * mask for name, (_, mask) in drawn.items()},
        "photographs": {f"{name}.jpg": g[..., None] * STAIN for name, (g, _) in drawn.items()},
        "brightness": {f"{name}.png": grey for name, (grey, _) in drawn.items()},
        "filtered": {f"{name}.png": _filtered(grey) for name, (grey, _) in drawn.items()},
    }
    for name, images in sets.items():
        _zip(folder / "cells" / f"{name}.zip", images)


def _draw(cells: int, random: np.random.Generator) -> tuple[NDArray[Any], NDArray[Any]]:
    """Bright ellipses under uneven light, with noise. The contrast differs between images."""
    shapes = Image.new("1", (WIDTH, HEIGHT))
    for _ in range(cells):
        x, y = random.uniform((10, 10), (WIDTH - 10, HEIGHT - 10))
        wide, high = random.uniform(5, 13, 2)
        ImageDraw.Draw(shapes).ellipse((x - wide, y - high, x + wide, y + high), fill=1)
    mask = np.asarray(shapes, dtype=float)
    light = random.uniform(-60, 60) * np.linspace(-0.5, 0.5, WIDTH) * bool(cells)
    noise = random.normal(0, 14 if cells else 7, mask.shape)
    return 90 + random.uniform(35, 80) * gaussian_filter(mask, 1.2) + light + noise, mask


def _filtered(grey: NDArray[Any]) -> NDArray[Any]:
    """Smooth, take away the light, and squash what is left into the grey levels."""
    above_ground = gaussian_filter(grey, 1.5) - gaussian_filter(grey, 20)
    return np.asarray(255 * expit((above_ground - 18) / 6))


def _zip(path: Path, images: Mapping[str, NDArray[Any]]) -> None:
    """Entries carry no date, so that the same draws give the same bytes."""
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, levels in images.items():
            file, image = io.BytesIO(), Image.fromarray(levels.round().clip(0, 255).astype("u1"))
            image.save(file, "JPEG" if name.endswith(".jpg") else "PNG", optimize=True)
            archive.writestr(zipfile.ZipInfo(name), file.getvalue())

"""Made-up masks of leaves, and the maps that a segmenter gives for them."""

import io
import zipfile

import numpy as np
from PIL import Image

RANDOM = np.random.default_rng(3)
MASKS = {f"leaf{n}": RANDOM.random((24, 32)) < 0.3 for n in range(4)}
MAPS = {
    name: RANDOM.normal(90 + 20 * (n + 1) * mask, 25).clip(0, 255).astype(np.uint8)
    for n, (name, mask) in enumerate(MASKS.items())
}


def png(array):
    file = io.BytesIO()
    Image.fromarray(array).save(file, "PNG")
    return file.getvalue()


def zipped(arrays):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            archive.writestr(f"{name}.png", png(array))
    return file.getvalue()

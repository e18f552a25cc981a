"""From an image's bytes to the values that it stores. Its first bytes tell the format."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import ExifTags, Image
from PIL.GifImagePlugin import GifImageFile

from roclab.language import Message, Verbatim
from roclab.language.refusal import Refusal
from roclab.reading import limits
from roclab.reading.formats.raster import UPRIGHT, Plane, Raster, unturned

_TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_TIFF_JPEG = (6, 7)
_WHITE_IS_ZERO, _PALETTE = 0, 3  # Photometric codes. Plain grey and RGB lie between them.


@dataclass(frozen=True)
class ImageFile:
    """What a file's header says. `shape` and `decode` give it as stored, before any rotation."""

    name: str
    shape: tuple[int, ...]
    decoder: Callable[[], Raster]
    orientation: int = UPRIGHT
    is_lossy: bool = False
    has_more_pages: bool = False

    def __post_init__(self) -> None:
        if self.shape[0] * self.shape[1] > limits.MOST_MEGAPIXELS * 10**6:
            raise _too_large(self.name)
        if 0 in self.shape:
            raise ValueError("an image has at least one pixel")

    def decode(self) -> Raster:
        with _decoding(self.name):
            return self.decoder()


def open_image(name: str, data: bytes) -> ImageFile:
    """Read the header alone, so that too large an image is refused before memory is spent."""
    with _decoding(name):
        if data.startswith(np.lib.format.MAGIC_PREFIX):
            return _open_array(name, data)
        if data.startswith(_TIFF_STARTS):
            return _open_tiff(name, data)
        image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "BMP", "GIF"])
        if isinstance(image, GifImageFile):
            return _open_gif(name, image)
        # A PNG's own getexif decodes the whole image, to look behind the pixels.
        orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation, UPRIGHT)
        is_lossy = image.format not in ("PNG", "BMP")
        return ImageFile(name, image.size[::-1], partial(_of_pillow, image), orientation, is_lossy)


def _open_gif(name: str, image: GifImageFile) -> ImageFile:
    """Writers renumber a GIF's palette from file to file, so only its colours have a meaning."""

    def decode() -> Raster:
        return _of_pillow(image.convert("RGBA" if image.has_transparency_data else "RGB"))

    return ImageFile(name, image.size[::-1], decode, has_more_pages=image.is_animated)


def _of_pillow(image: Image.Image) -> Raster:
    if image.mode in ("1", "L", "P", "F") or image.mode.startswith("I"):
        has_alpha = image.has_transparency_data and image.mode in ("1", "L", "P")
        alpha = np.asarray(image.convert("RGBA").getchannel("A")) if has_alpha else None
        if image.mode != "P":
            return Raster.of(np.asarray(image), alpha)
        colours = np.array(image.getpalette() or [], np.uint8)
        return Raster.of(np.asarray(image), alpha, np.resize(colours, (256, 3)))
    return _of_channels(np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB")))


def _of_channels(values: Plane) -> Raster:
    """Take grey or RGB, either of which may be followed by alpha."""
    if values.ndim == 2:
        return Raster.of(values)
    channels = values.shape[2]
    alpha = values[..., -1] if channels in (2, 4) else None
    return Raster.of(values[..., :3] if channels > 2 else values[..., 0], alpha)


def _open_array(name: str, data: bytes) -> ImageFile:
    file, npy = io.BytesIO(data), np.lib.format
    is_first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    stored, _, dtype = read_header(file)
    # Networks keep axes of length 1 for the batch and the channel.
    shape = stored if len(stored) == 2 else tuple(length for length in stored if length != 1)
    is_colour = shape[2:] in ((3,), (4,)) and dtype == np.uint8
    if dtype.kind not in "biuf" or not (len(shape) == 2 or is_colour):
        raise _not_one_plane(name, stored, dtype)

    def decode() -> Raster:
        return _of_channels(np.load(io.BytesIO(data), allow_pickle=False).reshape(shape))

    return ImageFile(name, shape[:2], decode)


def _open_tiff(name: str, data: bytes) -> ImageFile:
    """Pillow opens no float64 TIFF, so tifffile reads all those that it can unpack."""
    import tifffile

    pages = tifffile.TiffFile(io.BytesIO(data)).pages
    page = pages.first
    shape, channels = (page.imagelength, page.imagewidth), page.samplesperpixel
    orientation = int(page.tags.valueof("Orientation", UPRIGHT))
    is_real = page.dtype is not None and page.dtype.kind in "biuf"
    if channels > 4 or page.imagedepth > 1 or not is_real:
        raise _not_one_plane(name, page.shape, page.dtype)
    if page.is_tiled and page.tilelength * page.tilewidth > limits.MOST_MEGAPIXELS * 10**6:
        raise _too_large(name)

    def decode() -> Raster:
        if page.photometric <= _PALETTE:
            # Without a large optional package it lacks LZW, JPEG and the fax codings.
            with suppress(ValueError, ImportError, NotImplementedError):
                values = page.asarray(maxworkers=1)
                if page.photometric == _PALETTE and page.colormap is not None:
                    return Raster.of(values, palette=(page.colormap.T >> 8).astype(np.uint8))
                return _of_channels(np.moveaxis(values, 0, -1) if page.axes[0] == "S" else values)
        image = Image.open(io.BytesIO(data), formats=["TIFF"])
        raster = _of_pillow(image).changed(partial(unturned, orientation=orientation))
        # Pillow gives such a file as it looks, and not as it is stored.
        is_inverted = page.photometric == _WHITE_IS_ZERO and image.mode in ("1", "L")
        return Raster.of(raster.white - raster.values) if is_inverted else raster

    has_more_pages = any(not getattr(other, "is_reduced", False) for other in pages[1:2])
    is_lossy = page.compression in _TIFF_JPEG
    return ImageFile(name, shape, decode, orientation, is_lossy, has_more_pages)


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except Exception:  # The decoders raise errors of a dozen kinds on a damaged file.
        message = Message(
            "{file} is damaged, or is not a PNG, JPEG, BMP, GIF, TIFF or .npy image. Save it "
            "again in one of those formats, and a TIFF without compression.",
            file=name,
        )
        raise Refusal(message) from None


def _too_large(name: str) -> Refusal:
    message = Message(
        "{file} is larger than the limit of {limit} megapixels. Crop or reduce it, and its mask.",
        file=name,
        limit=limits.MOST_MEGAPIXELS,
    )
    return Refusal(message)


def _not_one_plane(name: str, shape: tuple[int, ...], dtype: object) -> Refusal:
    message = Message(
        "{file} holds an array of shape {shape} and type {kind}. Save one image to a file, with "
        "one number for each pixel: the object's score, or the class.",
        file=name,
        shape=Verbatim(shape),
        kind=str(dtype),
    )
    return Refusal(message)

"""Lays a map or a photograph over its mask."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from roclab.language import Message, Verbatim
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.reading.bundles import Member
from roclab.reading.formats.images import ImageFile, open_image
from roclab.reading.formats.raster import Raster, is_turned, turned, turned_shape


@dataclass(frozen=True)
class Layer:
    """A file, and the orientation in which it lies over the upright mask."""

    file: ImageFile
    orientation: int
    is_turned_alone: bool = False

    def decode(self) -> Raster:
        return self.file.decode().changed(partial(turned, orientation=self.orientation))


def mask_layer(member: Member) -> Layer:
    file = open_image(str(member.path), member.read())
    return Layer(file, file.orientation)


def layer_over(mask: Layer, member: Member) -> Layer:
    """Turn a file as a viewer would, unless it fits the mask only as both are stored."""
    file = open_image(str(member.path), member.read())
    wanted = turned_shape(mask.file.shape, mask.orientation)
    both = {file.orientation, mask.orientation}
    is_turned_alone = len(both) > 1 and any(map(is_turned, both))
    for orientation in (file.orientation, mask.orientation):
        if turned_shape(file.shape, orientation) == wanted:
            return Layer(file, orientation, is_turned_alone)
    message = Message(
        "{file} is {size} pixels and the mask {mask} is {wanted}. They must be the same size.",
        file=file.name,
        size=_size(turned_shape(file.shape, file.orientation)),
        mask=mask.file.name,
        wanted=_size(wanted),
    )
    raise Refusal(message)


class Doubts:
    """Gathers the names of the files that may not have been read as they were meant."""

    def __init__(self) -> None:
        self.turned: list[str] = []
        self.unturned: list[str] = []
        self.stacks: list[str] = []

    def add(self, *layers: Layer) -> None:
        for layer in layers:
            if layer.is_turned_alone:
                as_shown = layer.orientation == layer.file.orientation
                (self.turned if as_shown else self.unturned).append(layer.file.name)
            if layer.file.has_more_pages:
                self.stacks.append(layer.file.name)

    def notes(self) -> Iterator[Note]:
        if self.turned:
            yield WarningNote(
                "The EXIF rotation of {files} differs from the mask's. Each was turned as a viewer "
                "shows it. If it is out of line with its mask, save both without the rotation.",
                files=self.turned,
            )
        if self.unturned:
            yield WarningNote(
                "The EXIF rotation of {files} differs from the mask's. It was ignored, since only "
                "then do the sizes agree. Check that each is in line with its mask.",
                files=self.unturned,
            )
        if self.stacks:
            yield WarningNote(
                "Only the first page of {files} was read. Save each page as a file of its own.",
                files=self.stacks,
            )


def _size(shape: tuple[int, ...]) -> Verbatim:
    return Verbatim(f"{shape[1]} × {shape[0]}")

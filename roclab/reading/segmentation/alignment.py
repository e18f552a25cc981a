"""Lays a map or a photograph over its mask."""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from roclab.language import Message, Verbatim
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.reading.bundles import Member
from roclab.reading.formats.images import ImageFile, open_image
from roclab.reading.formats.raster import Raster, is_turned, turned, turned_shape

_Shape: TypeAlias = tuple[int, ...]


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
    file = open_image(str(member.path), member.read())
    if layer := _fitted(mask, file, operator.eq):
        return layer
    message = Message(
        "{file} is {size} pixels and the mask {mask} is {wanted}. They must be the same size.",
        file=file.name,
        size=_size(turned_shape(file.shape, file.orientation)),
        mask=mask.file.name,
        wanted=_size(turned_shape(mask.file.shape, mask.orientation)),
    )
    raise Refusal(message)


def photograph_over(mask: Layer, member: Member) -> Layer | None:
    """A photograph is only shown, so it may have any size, but must have its mask's shape."""
    file = open_image(str(member.path), member.read())
    return _fitted(mask, file, operator.eq) or _fitted(mask, file, _are_in_proportion)


def _fitted(mask: Layer, file: ImageFile, fits: Callable[[_Shape, _Shape], bool]) -> Layer | None:
    """Turn a file as a viewer would, unless it fits the mask only as both are stored."""
    wanted = turned_shape(mask.file.shape, mask.orientation)
    both = {file.orientation, mask.orientation}
    is_turned_alone = len(both) > 1 and any(map(is_turned, both))
    for orientation in (file.orientation, mask.orientation):
        if fits(turned_shape(file.shape, orientation), wanted):
            return Layer(file, orientation, is_turned_alone)
    return None


def _are_in_proportion(a: _Shape, b: _Shape) -> bool:
    return math.isclose(a[0] * b[1], a[1] * b[0], rel_tol=0.01)


class Doubts:
    """Gathers the names of the files that may not have been read as they were meant."""

    def __init__(self) -> None:
        self.turned: list[str] = []
        self.unturned: list[str] = []
        self.stacks: list[str] = []
        self.misshapen: list[str] = []

    def add(self, *layers: Layer) -> None:
        for layer in layers:
            if layer.is_turned_alone:
                as_shown = layer.orientation == layer.file.orientation
                (self.turned if as_shown else self.unturned).append(layer.file.name)
            if layer.file.has_more_pages:
                self.stacks.append(layer.file.name)

    def add_photograph(self, mask: Layer, member: Member) -> None:
        if layer := photograph_over(mask, member):
            self.add(layer)
        else:
            self.misshapen.append(str(member.path))

    def notes(self) -> Iterator[Note]:
        if self.misshapen:
            yield WarningNote(
                "The photographs {files} are not shown, since their proportions are not their "
                "masks'. Crop or resize them as the masks were. No count depends on them.",
                files=self.misshapen,
            )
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


def _size(shape: _Shape) -> Verbatim:
    return Verbatim(f"{shape[1]} × {shape[0]}")

"""The scale of a set's scores: that of their type, or else the one that their range suggests."""

from collections.abc import Sequence
from dataclasses import dataclass

from roclab.language import Message, exact
from roclab.language.refusal import Refusal
from roclab.reading.segmentation.tally import WHITES, Tally


@dataclass(frozen=True)
class Scale:
    """`white` is 255 or 65535 for grey levels, and otherwise 1. Inverting gives `top` − level."""

    white: int
    top: float


def scale_of(tallies: Sequence[Tally]) -> Scale:
    """The maps must share it, but one that is all black fits any."""
    lit = [tally for tally in tallies if tally.lowest or tally.highest]
    example = {Scale(t.white, t.white): t for t in lit if t.has_fixed_scale}
    if free := [tally for tally in lit if not tally.has_fixed_scale]:
        brightest = max(free, key=lambda tally: tally.highest)
        example[_of_range(min(tally.lowest for tally in free), brightest.highest)] = brightest
    if len(example) > 1:
        message = Message(
            "The maps {files} have different scales, up to {whites}, so no θ suits them all. "
            "Save every map in the same way.",
            files=[tally.map_name for tally in example.values()],
            whites=[exact(scale.top or tally.highest) for scale, tally in example.items()],
        )
        raise Refusal(message)
    return next(iter(example), Scale(1, 1))


def _of_range(lowest: float, highest: float) -> Scale:
    """Scores with a sign, such as logits, are inverted about 0.

    >>> _of_range(0, 0.2).white, _of_range(0, 240.5).white, _of_range(0, 7), _of_range(-3, 9).top
    (1, 255, Scale(white=1, top=7), 0)
    """
    if lowest < 0:
        return Scale(1, 0)
    white = next((w for w in WHITES if highest <= w and (w == 1 or highest > w / 2)), None)
    return Scale(white, white) if white else Scale(1, highest)

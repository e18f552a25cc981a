"""The scale of a set's scores: that of their type, or else the one that their range suggests."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from roclab.language import Message, exact
from roclab.language.notes import Note, WarningNote
from roclab.language.refusal import Refusal
from roclab.reading.segmentation.tally import WHITES, Tally

_STRAY_SHARE = 1e-4  # So few pixels above 1 do not make probabilities into grey levels.


@dataclass(frozen=True)
class Scale:
    """`white` is 255 or 65535 for grey levels, and otherwise 1.

    Inverting gives `top` − level. Scores with a sign, such as logits, have a `top` of 0.
    """

    white: int
    top: float
    notes: tuple[Note, ...] = field(default=(), compare=False, repr=False)

    @property
    def middle(self) -> float | None:
        """Where θ starts. The median would not do, since most of an image is background."""
        if self.white > 1:
            return (self.white + 1) / 2
        return float(f"{self.top / 2:.2g}") or None


def scale_of(tallies: Sequence[Tally]) -> Scale:
    """Give the scale that the maps share, or refuse. A map that is all black fits any."""
    not_black = [tally for tally in tallies if tally.lowest or tally.highest]
    example = {Scale(t.white, t.white): t for t in not_black if t.has_fixed_scale}
    if unscaled := [tally for tally in not_black if not tally.has_fixed_scale]:
        brightest = max(unscaled, key=lambda tally: tally.highest)
        example[_guessed(unscaled, brightest)] = brightest
    if len(example) > 1:
        message = Message(
            "The maps {files} have different scales, up to {whites}, so no θ suits them all. "
            "Save every map in the same way.",
            files=[tally.map_name for tally in example.values()],
            whites=[exact(scale.top or tally.highest) for scale, tally in example.items()],
        )
        raise Refusal(message)
    return next(iter(example), Scale(1, 1))


def _guessed(tallies: Sequence[Tally], brightest: Tally) -> Scale:
    scale = _of_range(min(tally.lowest for tally in tallies), brightest.highest)
    if scale.top <= 1:
        return scale
    found = {"file": brightest.map_name, "highest": exact(float(f"{brightest.highest:.6g}"))}
    strays = sum(tally.pixels_above_one for tally in tallies)
    if strays <= _STRAY_SHARE * sum(tally.pixels for tally in tallies):
        warning = WarningNote(
            "The maps were taken as scores from 0 to 1, but a few pixels are higher: {count}, up "
            "to {highest} in {file}. Check those pixels.",
            count=strays,
            **found,
        )
        return Scale(1, 1, (warning,))
    note = Note(
        "The maps' highest score is {highest}, in {file}, so the middle of their scale was taken "
        "to be {middle}.",
        middle=exact(scale.middle or 0),
        **found,
    )
    return replace(scale, notes=(note,))


def _of_range(lowest: float, highest: float) -> Scale:
    """Guess a scale from the lowest and the highest score.

    >>> _of_range(0, 0.2).white, _of_range(0, 240.5).white, _of_range(0, 7), _of_range(-3, 9).top
    (1, 255, Scale(white=1, top=7), 0)
    """
    if lowest < 0:
        return Scale(1, 0)
    white = next((w for w in WHITES if highest <= w and (w == 1 or highest > w / 2)), None)
    return Scale(white, white) if white else Scale(1, highest)

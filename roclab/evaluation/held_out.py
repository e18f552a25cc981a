"""Warns where a held-out file is not like the one on which θ was chosen."""

from collections.abc import Iterator

import numpy as np

from roclab.evaluation.assessment import Assessment, Result
from roclab.evaluation.notes import on_result
from roclab.evaluation.pairing import same_class
from roclab.language import Verbatim
from roclab.language.notes import Note, WarningNote


def on_held_out(first: Result, held_out: Result) -> list[Note]:
    file = held_out.assessment.predictions
    doubts = [note for note in on_result(held_out) if note.is_warning]
    notes = [*differences(first.assessment, held_out.assessment), *file.notes, *doubts]
    return [note.about(file.file) for note in notes]


def differences(first: Assessment, held_out: Assessment) -> Iterator[WarningNote]:
    ours, theirs = first.predictions.classes, held_out.predictions.classes
    if {same_class(name, ours) for name in theirs} != set(ours):
        yield WarningNote(
            "Its classes ({theirs}) are not those of the first file ({ours}).",
            theirs=theirs,
            ours=ours,
        )
    assert first.scores is not None and held_out.scores is not None
    if np.array_equal(first.scores, held_out.scores):
        yield WarningNote("It has the same scores as the first file, so it does not test θ.")
    (low, high), (start, end) = ((s.min(), s.max()) for s in (first.scores, held_out.scores))
    # Samples of one population overshoot each other a little, and a small one spans less.
    slack = (high - low) / 4
    is_outside = np.mean((held_out.scores < low - slack) | (held_out.scores > high + slack)) > 0.05
    is_squeezed = len(held_out.scores) >= 10 and end - start < (high - low) / 5
    if is_outside or is_squeezed:
        yield WarningNote(
            "Its scores run from {start} to {end}, and the first file's from {low} to {high}. If "
            "they are on another scale, the same θ means something else.",
            **{
                name: Verbatim(f"{value:.4g}")
                for name, value in {"start": start, "end": end, "low": low, "high": high}.items()
            },
        )

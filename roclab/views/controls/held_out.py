"""A second file, on which a θ that was chosen on the first is put to the test."""

from dataclasses import replace

import streamlit as st

from roclab.evaluation import Result
from roclab.language import Message
from roclab.language.refusal import Refusal
from roclab.views.controls import widgets
from roclab.views.controls.uploads import uploaded
from roclab.views.state.session import kept, say
from roclab.views.state.source import Source


def result(first: Source, chosen: Result) -> Result | None:
    upload = uploaded("held-out")
    source = kept(
        "held-out",
        upload and upload.file_id,
        lambda: upload and Source(upload.name, upload.getvalue()),
    )
    if source is None:
        return None
    try:
        found = _counted(source, first, chosen)
    except Refusal as refusal:
        st.error(say(refusal.within(source.name).message))
        return None
    notes = found.assessment.predictions.notes
    widgets.notes(note.about(source.name) for note in notes)
    return found


def _counted(source: Source, first: Source, chosen: Result) -> Result:
    """θ means something only for the same score, so its columns must be there by name."""
    own, said = chosen.assessment, chosen.assessment.model.predicted_column
    wants_labels = own.model.are_converted or (said and source.table().named(said))
    truth = own.predictions.truth_column
    choices = replace(
        first.choices,
        truth=truth if source.table().named(truth) else None,
        score=own.model.score_columns,
        predicted=(said,) if said and wants_labels else (),
    )
    file = source.predictions(choices)
    if file.models[0].are_converted != own.model.are_converted:
        message = Message(
            "In one file, column {column} looks like the confidence in the predicted class, and "
            "in the other like the score of one class. Give both the positive class's score.",
            column=own.model.score_columns[0],
        )
        raise Refusal(message)
    assessment = source.assessment(file, file.models[0], own.positive)
    if not assessment.curve:
        raise Refusal(Message("It has no score for class {name}.", name=own.positive))
    return assessment.at(chosen.threshold)

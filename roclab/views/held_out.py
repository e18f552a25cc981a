"""A second file, on which a θ that was chosen on the first is put to the test."""

from dataclasses import replace

import streamlit as st

from roclab.evaluation import Result
from roclab.language import Message
from roclab.refusal import Refusal
from roclab.views import widgets
from roclab.views.source import Source
from roclab.views.uploads import uploaded
from roclab.views.visit import kept, say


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
    widgets.notes(Message("{file}: {text}", file=source.name, text=note) for note in notes)
    return found


def _counted(source: Source, first: Source, chosen: Result) -> Result:
    """θ means something only for the same score, so its columns must be there by name."""
    own = chosen.assessment
    choices = replace(
        first.choices, truth=own.predictions.truth_column, score=own.model.score_columns
    )
    file = source.predictions(choices)
    assessment = source.assessment(file, file.models[0], own.positive)
    if not assessment.curve:
        raise Refusal(Message("It has no score for class {name}.", name=own.positive))
    return assessment.at(chosen.threshold)

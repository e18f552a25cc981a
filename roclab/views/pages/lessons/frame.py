"""What every lesson has: its idea at the top, and its questions at the bottom."""

from collections.abc import Sequence

import streamlit as st

from roclab.lessons import Question
from roclab.presentation.markup import render
from roclab.views.state.translation import translator


def heading(title: str, idea: str, data: str) -> None:
    st.html(render("lessons/heading.html", translator(), title=title, idea=idea, data=data))


def ask(questions: Sequence[Question]) -> None:
    st.html(render("lessons/questions.html", translator(), questions=questions))


def class_names() -> tuple[str, str]:
    _ = translator()
    return _("positive"), _("negative")

"""Lesson 5: work a small data set by hand, and have each answer checked."""

import secrets
from collections.abc import Mapping

import streamlit as st

from roclab.explorer import Extras, curve_payload
from roclab.export.class_set import MOST_STUDENTS, class_set, zipped
from roclab.language import Message, Verbatim, exact
from roclab.language.glossary import MAIN_RATES
from roclab.lessons.exercise import Exercise, make_exercise, questions, solution
from roclab.lessons.marking import Mark, mark
from roclab.presentation.tables import Sheet
from roclab.views.controls import components, widgets
from roclab.views.pages.lessons import frame
from roclab.views.state.cache import remember
from roclab.views.state.settings import Settings, settings_of
from roclab.views.state.translation import translator

_SEEDS = (0, 10**9)
_P, _N = Message("actual p"), Message("actual n")
_SAID_P, _SAID_N = Message("predicted p′"), Message("predicted n′")
_AXES = {"tp": (_P, _SAID_P), "fp": (_N, _SAID_P), "fn": (_P, _SAID_N), "tn": (_N, _SAID_N)}


def show() -> None:
    _, settings = translator(), settings_of("exercises")
    with st.sidebar:
        seed = widgets.number(
            settings, "exercise", _("Exercise number"), 1, _SEEDS, st.number_input
        )
        answers = settings_of(f"answers-{seed}", public=False)
        solved = widgets.toggle(answers, "solution", _("Show the worked solution"))
        with st.expander(_("For the lecturer")):  # Folded, or the seed would be projected.
            _for_the_lecturer(settings)
    exercise = remember("exercise", seed, lambda: make_exercise(seed))
    frame.heading(
        _("Exercises"),
        _(
            "The positive class is p, and a case is predicted positive when its score ≥ θ. Answer "
            "with fractions, decimals or percentages."
        ),
        _("Made-up cases: {count}.", count=len(exercise.cases.rows)),
    )
    if answers.values.pop("check", False):
        answers.values["checked"] = {key: answers.values.get(key, "") for key in exercise.labels}
    marks = mark(exercise, answers.values.get("checked", {}))
    data, form, feedback = st.columns([2, 6, 4])
    with data:
        rows = [["np"[actual], f"{score:.2f}"] for actual, score in exercise.cases.rows]
        widgets.table(_("Cases"), Sheet([_("Actual"), _("Score")], rows))
    with form:
        _form(exercise, answers, marks)
    with feedback:
        _feedback(exercise, marks, hinting=not solved)
        if solved:
            st.markdown("\n".join(f"- {line}" for line in solution(exercise, _)))
    frame.ask(questions())
    if solved:
        threshold = components.threshold_of(answers, exercise.threshold)
        curve, extras = exercise.cases.curve, Extras("lessons/lesson.html")
        components.lesson_explorer(
            exercise,
            threshold,
            answers,
            lambda: curve_payload(curve, threshold, frame.class_names(), _.plain, extras),
        )


def _form(exercise: Exercise, answers: Settings, marks: Mapping[str, Mark]) -> None:
    _, checked = translator(), answers.values.get("checked", {})
    at = f", θ = {exact(exercise.threshold)}"
    groups = {
        _("Confusion matrix") + at: [["tp", "fp"], ["fn", "tn"]],
        _("Rates") + at: [[term.key for term in MAIN_RATES]],
        _("ROC points"): [["fpr1", "tpr1", "fpr2", "tpr2"]],
        _("Area under the ROC curve"): [["auc"]],
    }

    with st.container(gap="xxsmall"):
        for title, rows in groups.items():
            st.markdown(f"**{title}**")
            for row in rows:
                places = st.columns(max(2, len(row)), gap="xsmall", vertical_alignment="bottom")
                for key, place in zip(row, places, strict=False):
                    typed, label = answers.values.get(key, ""), exercise.labels[key]
                    if key in _AXES:
                        label += f" ({_(_AXES[key][0])}, {_(_AXES[key][1])})"
                    if key in marks and checked[key] == typed:
                        label += " :green-badge[✓]" if marks[key].right else " :red-badge[✗]"
                    widgets.bound(
                        place.text_input,
                        label,
                        key=f"answer-{key}-{answers.id}",
                        value=typed,
                        on_change=answers.setter(key),
                        autocomplete="off",
                    )
        places[1].button(_("Check"), on_click=answers.setter("check"), args=[True], type="primary")


def _feedback(exercise: Exercise, marks: Mapping[str, Mark], *, hinting: bool) -> None:
    _ = translator()
    if not marks:
        return
    right, asked = sum(each.right for each in marks.values()), len(exercise.labels)
    (st.success if right == asked else st.info)(
        _("Right: {right} of {asked}.", right=right, asked=asked)
    )
    hints: dict[str, list[Verbatim]] = {}
    for key, each in marks.items():
        if each.hint and hinting:
            hints.setdefault(_(each.hint), []).append(Verbatim(exercise.labels[key]))
    for hint, names in hints.items():
        st.warning(f"**{', '.join(names)}**: {hint}")


def _for_the_lecturer(settings: Settings) -> None:
    _ = translator().plain
    st.caption(_("A different CSV and printable sheet for each student, and one answer key."))
    # Whoever knows the seed can make the answer key, so it stays out of the address.
    private = settings_of("lecturer", public=False)
    drawn = private.values.setdefault("drawn", secrets.randbelow(10**6))
    count = widgets.number(
        settings, "count", _("Students"), 30, (1, MOST_STUDENTS), st.number_input
    )
    seed = widgets.number(
        private, "seed", _("Seed (keep it secret)"), drawn, _SEEDS, st.number_input
    )
    st.download_button(
        _("Download the class set"),
        lambda: zipped(class_set(count, seed, _)),
        "exercises.zip",
        "application/zip",
        on_click="ignore",
    )

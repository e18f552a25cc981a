"""The pages, and the only code that imports Streamlit."""

import gc
from pathlib import Path

import streamlit as st

from roclab.explorer import stylesheet
from roclab.language import LANGUAGES
from roclab.views.controls import browser, turns, uploads, widgets
from roclab.views.pages import calibration, compare, decide, evaluate, grade, groups
from roclab.views.pages.lessons import exercises, image, imbalance, simulator, steps
from roclab.views.state.cell import close_cell
from roclab.views.state.session import session
from roclab.views.state.translation import translator

_HERE = Path(__file__).parent

# The cache collects garbage when a visitor leaves, and the others wait. With the libraries'
# objects set aside, that is too short to notice.
gc.freeze()


def run() -> None:
    """Draw a visitor's page. Streamlit starts a run before the one that it replaces has ended."""
    with session().lock:
        _draw()


def _draw() -> None:
    session().address = {"clinical": "1"} if session().clinical else {}
    _ = translator()
    st.set_page_config("ROC Lab", str(_HERE / "icon.svg"), "wide", initial_sidebar_state=280)
    st.logo(str(_HERE / "icon.svg"))
    data_pages = [
        st.Page(evaluate.show, title=_("Evaluate"), default=True),
        st.Page(compare.show, title=_("Compare"), url_path="compare"),
        st.Page(decide.show, title=_("Decide"), url_path="decide"),
    ]
    diagnoses = [
        st.Page(groups.show, title=_("Groups"), url_path="groups"),
        st.Page(calibration.show, title=_("Calibration"), url_path="calibration"),
    ]
    lessons = [
        st.Page(simulator.show, title=_("Simulator"), url_path="simulator"),
        st.Page(steps.show, title=_("Build the curve"), url_path="step-by-step"),
        st.Page(imbalance.show, title=_("Imbalanced classes"), url_path="imbalance"),
        st.Page(image.show, title=_("Segment an image"), url_path="image"),
        st.Page(exercises.show, title=_("Exercises"), url_path="exercises"),
        st.Page(grade.show, title=_("Grade"), url_path="grade"),
    ]
    menus = {"": data_pages, _("Diagnose"): diagnoses, _("Learn"): lessons}
    page = st.navigation(menus, position="top")
    if page.url_path != session().page:
        session().page, session().page_changes = page.url_path, session().page_changes + 1
        close_cell()
    with st.container(key="hidden-warm-up"):
        browser.begin_page()
    st.html(
        f"<style>{stylesheet()}{(_HERE / 'page.css').read_text('utf-8')}{uploads.css()}</style>"
    )
    with st.container(key="language"):
        widgets.bound(
            st.segmented_control,
            _("Language"),
            key="language",
            value=_.language,
            on_change=lambda language: setattr(session(), "language", language),
            options=LANGUAGES,
            format_func=str.upper,
            required=True,
            label_visibility="collapsed",
        )
    uploads.show(page.url_path, browser.boxes_left_behind())
    with st.container(gap="xsmall"):
        with (notices := st.container()):
            uploads.warn_of_losses(page.url_path)
        turns.run_in_turn(page.run, notices)
    with st.container(key="address"):
        browser.finish_page({"lang": _.language, **session().address})
    session().opening_query = {}

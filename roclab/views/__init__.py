"""Internal. The pages, and the only code that imports Streamlit."""

from pathlib import Path

import streamlit as st

from roclab.explorer import stylesheet
from roclab.language import LANGUAGES
from roclab.views.controls import components, uploads, widgets
from roclab.views.pages import compare, decide, evaluate
from roclab.views.pages.lessons import exercises, image, imbalance, simulator, steps
from roclab.views.state.session import translator, visit

_HERE = Path(__file__).parent


def run() -> None:
    visit().address = {}
    _ = translator()
    st.set_page_config("ROC Lab", str(_HERE / "icon.svg"), "wide", initial_sidebar_state=280)
    st.logo(str(_HERE / "icon.svg"))
    data_pages = [
        st.Page(evaluate.show, title=_("Evaluate"), default=True),
        st.Page(compare.show, title=_("Compare"), url_path="compare"),
        st.Page(decide.show, title=_("Decide"), url_path="decide"),
    ]
    lessons = [
        st.Page(simulator.show, title=_("Simulator"), url_path="simulator"),
        st.Page(steps.show, title=_("Build the curve"), url_path="step-by-step"),
        st.Page(imbalance.show, title=_("Imbalanced classes"), url_path="imbalance"),
        st.Page(image.show, title=_("Segment an image"), url_path="image"),
        st.Page(exercises.show, title=_("Exercises"), url_path="exercises"),
    ]
    page = st.navigation({"": data_pages, _("Learn"): lessons}, position="top")
    visit().home, visit().page = data_pages[0], page.url_path
    st.html(
        f"<style>{stylesheet()}{(_HERE / 'page.css').read_text('utf-8')}{uploads.css()}</style>"
    )
    with st.container(key="language"):
        widgets.bound(
            st.segmented_control,
            _("Language"),
            key="language",
            value=_.language,
            on_change=lambda language: setattr(visit(), "language", language),
            options=LANGUAGES,
            format_func=str.upper,
            required=True,
            label_visibility="collapsed",
        )
    uploads.show(page.url_path)
    with st.container(gap="xsmall"):
        page.run()
    with st.container(key="address"):
        components.set_address({"lang": _.language, **visit().address})
    visit().opening = {}

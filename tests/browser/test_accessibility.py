"""Every page, in both languages and both themes."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

TOOLS = ["", "compare", "decide", "grade"]
DIAGNOSES = ["groups?example=readmission", "calibration?example=readmission"]
LESSONS = ["simulator", "step-by-step", "imbalance", "image", "exercises"]


@pytest.mark.parametrize("page", TOOLS + DIAGNOSES + LESSONS)
def test_pages_are_accessible_and_lessons_fit_a_projector(visit, page):
    app = visit(page)

    def check(language, scheme):
        expect(app.page).to_have_url(re.compile(f"lang={language}"))
        expect(app.page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
        app.settle()
        assert page not in LESSONS or app.fits_without_scrolling()
        found = Axe().run(app.page, context=".roclab").response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []

    check("en", "light")
    app.page.emulate_media(color_scheme="dark")
    app.page.get_by_text("ES", exact=True).click()
    check("es", "dark")

"""Every page, in both languages and both themes."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LESSONS = "simulator"
TOURS = {
    "": ["Decide", "Grade"],
    "compare": [],
    "groups?example=readmission": ["Calibration"],
    LESSONS: ["Build the curve", "Imbalanced classes", "Segment an image", "Exercises"],
}
FAULTS = """async () => (await axe.run('.roclab', {resultTypes: ['violations']})).violations
    .filter(fault => ['serious', 'critical'].includes(fault.impact))
    .map(fault => [fault.id, fault.nodes[0].html])"""


@pytest.mark.parametrize("start", TOURS)
def test_pages_are_accessible_and_lessons_fit_a_projector(visit, start):
    app = visit(start)
    app.page.evaluate(Axe().axe_script)

    def check(language, scheme):
        expect(app.page).to_have_url(re.compile(f"lang={language}"))
        expect(app.page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
        app.settle()
        assert start != LESSONS or app.fits_without_scrolling(), app.page.url
        assert app.page.evaluate(FAULTS) == [], app.page.url
        return app.page.url.partition("?")[0]

    there = [check("en", "light")]
    for title in TOURS[start]:
        app.go(title)
        there.append(check("en", "light"))
    app.page.emulate_media(color_scheme="dark")
    app.page.get_by_text("ES", exact=True).click()
    back = [check("es", "dark")]
    for _ in TOURS[start]:
        app.page.go_back()
        back.append(check("es", "dark"))
    assert back[::-1] == there

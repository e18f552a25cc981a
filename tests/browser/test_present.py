"""Present mode, on a small projector."""

import io
import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
import segno
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.browser.server import CLASSROOM

PROJECTOR = (1280, 720)
SMALLEST = """(selector) => Math.min(...[...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility())
    .filter((part) => [...part.childNodes].some((n) => n.nodeValue?.trim()))
    .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""


def shown(app):
    panels = app.page.locator("[data-panel]:visible").all()
    return [panel.get_attribute("data-panel") for panel in panels]


@pytest.mark.parametrize("page", ["", "step-by-step", "image"])
def test_it_is_large_enough_and_fits_with_any_panels(visit, page):
    app = visit(f"{page}?lang=es&present=1&hide=questions", size=PROJECTOR)
    expect(app.page.get_by_test_id("stSidebar")).to_be_hidden()
    root = app.page.locator(".presenting")
    assert root.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    for key in "012"[: len(shown(app)) - 1]:
        app.page.keyboard.press(key)
        app.settle()
        assert root.evaluate("box => [box.scrollWidth, box.scrollHeight]") == list(PROJECTOR)
        assert app.page.evaluate(SMALLEST, ".presenting *") >= 16
        assert app.page.evaluate(SMALLEST, ".presenting :is([data-count], [data-amount])") >= 24
        if app.page.locator(".panel:visible").count() <= 2:
            assert app.page.locator("[data-figure=roc] .nsewdrag").bounding_box()["width"] >= 350


def test_panels_come_and_go_and_the_address_keeps_them(visit):
    app = visit("simulator", size=PROJECTOR)
    app.page.get_by_role("button", name="Present").click()
    app.page.keyboard.press("1")
    app.page.get_by_role("group", name="Panels").get_by_text("Rates").click()
    app.page.get_by_role("button", name="Crossing").click()
    expect(app.page).to_have_url(re.compile("spread_p=0.3.*present=1"))
    expect(app.page.locator(".legend")).to_contain_text("Good")
    again = visit(app.page.url, size=PROJECTOR)
    assert shown(again) == shown(app) == ["matrix", "curve"]
    tp, fp, fn, tn = again.counts.values()
    again.check_point("roc", fp / (fp + tn), tp / (tp + fn))
    again.page.keyboard.press("Escape")
    expect(again.page.get_by_test_id("stSidebar")).to_be_visible()
    assert (len(shown(again)), "present" in again.page.url) == (5, False)


def test_the_sidebar_returns_when_what_was_presented_leaves_the_page(visit):
    app = visit("?present=1")
    expect(app.page.get_by_test_id("stSidebar")).to_be_hidden()
    app.drop("empty.csv", "y_true,y_score\n")
    expect(app.main).to_contain_text("no rows of data")
    expect(app.page.get_by_test_id("stSidebar")).to_be_visible()


def test_going_back_leaves_present_mode(visit):
    app = visit("decide")
    app.go("Evaluate")
    app.page.get_by_role("button", name="Present").click()
    app.page.go_back()
    expect(app.page).to_have_url(re.compile("decide.*rule="))
    app.settle()
    app.go("Evaluate")
    assert ("present" in app.page.url, app.page.locator(".presenting").count()) == (False, 0)


def test_matrices_of_26_classes_can_be_read(visit):
    app = visit("compare", size=PROJECTOR)
    app.page.get_by_role("button", name="Present").click()
    app.settle()
    assert app.page.evaluate(SMALLEST, ".presenting .heatmap-label text") >= 16


def test_the_matrix_can_be_turned_and_the_loopback_address_has_no_qr_code(visit):
    app = visit("?example=dozen&present=1", size=PROJECTOR)
    expect(app.page.get_by_role("button", name="QR code")).to_have_count(0)
    app.page.get_by_role("button", name="Actual in rows").click()
    tp, fn = (app.page.locator(f".cell.{key}").bounding_box() for key in ("tp", "fn"))
    assert tp["y"] == fn["y"]


def test_the_panel_keys_work_after_a_threshold_is_typed(visit):
    app = visit("?example=dozen&present=1", size=PROJECTOR)
    app.page.get_by_test_id("threshold-value").click()
    app.page.keyboard.type("0.72\n")
    app.expect_counts({"tp": 2, "fp": 1})
    app.settle()
    app.page.keyboard.press("1")
    assert (shown(app), app.threshold) == (["matrix", "curve", "rates"], 0.72)
    for key, panels in (("PageUp", "matrix curve"), ("PageDown", "scores matrix curve")):
        app.page.keyboard.press(key)
        assert (shown(app), app.threshold) == (panels.split(), 0.72)


def test_a_clicker_takes_the_steps_of_the_curve(visit):
    app = visit("step-by-step?present=1", size=PROJECTOR)
    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        app.page.keyboard.press(key)
    app.settle()
    assert app.threshold == 0.85


def test_a_panel_alone_fills_the_window(visit):
    app = visit("simulator?present=1&hide=matrix,curve,rates,questions", size=PROJECTOR)
    for key, alone in enumerate(["scores", "matrix", "curve", "rates", "questions"], 1):
        if key > 1:
            app.page.keyboard.type(f"{key}{key - 1}")
        assert shown(app) == [alone]
        box = app.page.locator(f"[data-panel={alone}]").bounding_box()
        assert (box["width"] > 0.95 * 1280, box["height"] > 0.7 * 720) == (True, True), alone


def test_a_qr_code_is_offered_at_an_address_that_others_can_open(visit, server):
    address = f"http://{CLASSROOM}:{server.port}/simulator"
    app = visit(f"{address}?lang=en&present=1", size=PROJECTOR)
    expect(app.page.get_by_role("button", name="QR code")).to_be_visible()
    app.page.keyboard.press("q")
    expect(app.dialog).to_have_text(address)
    picture = app.dialog.get_by_role("img")
    picture.evaluate("picture => picture.decode()")
    (link,) = parse_qs(urlsplit(picture.get_attribute("src")).query)["of"]
    assert (link.startswith(f"{address}?lang=en"), "present" in link) == (True, False)
    code = np.array([*segno.make_qr(link).matrix_iter()], dtype=bool)
    shot = Image.open(io.BytesIO(picture.screenshot())).convert("L")
    seen = ImageOps.fit(shot, [shot.height] * 2).resize(code.shape, Image.Resampling.NEAREST)
    assert np.array_equal(np.asarray(seen) < 128, code)
    app.page.keyboard.press("Escape")
    expect(app.dialog).to_have_count(0)
    expect(app.page.locator(".presenting")).to_be_visible()

"""The pages on a phone, worked by a finger."""

import re

from playwright.sync_api import expect

from tests.browser.dashboard import PHONE

UPRIGHT = (390, 844)


def swipe(app, target, across, down, ending="touchEnd"):
    """Move a finger by some pixels, from a quarter of the way along the target."""
    box, browser = target.bounding_box(), app.page.context.new_cdp_session(app.page)
    x, y = box["x"] + box["width"] / 4, box["y"] + box["height"] / 2
    points = [{"x": x + across * step / 8, "y": y + down * step / 8} for step in range(9)]
    for kind, point in zip(["touchStart"] + ["touchMove"] * 8, points, strict=True):
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    app.page.wait_for_timeout(100)  # A finger that lifts while moving would fling the page.
    browser.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})


def test_a_swipe_only_scrolls_and_python_hears_of_every_drag_and_tap(visit):
    app = visit(size=UPRIGHT, **PHONE)

    def expect_python_to_hear_of_a_change(before):
        expect(app.entry).not_to_have_attribute("data-value", str(before))
        expect(app.page).to_have_url(re.compile(f"theta={app.threshold}$"))
        app.settle()

    app.page.get_by_test_id("stExpandSidebarButton").tap()
    sidebar = app.page.get_by_test_id("stSidebar")
    expect(sidebar).to_have_attribute("data-collapsed", "false")
    app.page.touchscreen.tap(370, 400)
    expect(sidebar).to_have_attribute("data-collapsed", "true")
    expect(sidebar).not_to_be_in_viewport()
    assert app.threshold == 0.5

    for target in (app.slider, app.page.locator(".scores")):
        target.scroll_into_view_if_needed()
        before, scrolled = app.threshold, app.main.evaluate("main => main.scrollTop")
        swipe(app, target, 2, -60)
        assert app.main.evaluate("main => main.scrollTop") > scrolled
        assert app.threshold == before
        swipe(app, target, 40, 3, "touchCancel")
        expect_python_to_hear_of_a_change(before)
        before = app.threshold
        target.tap(position={"x": 180, "y": 14})
        expect_python_to_hear_of_a_change(before)


def test_present_mode_scrolls_where_its_panels_would_be_too_small(visit):
    app = visit("simulator?present=1", size=UPRIGHT, **PHONE)
    for width, height in ((390, 844), (844, 390)):
        app.page.set_viewport_size({"width": width, "height": height})
        assert app.page.locator(".cell.tp").bounding_box()["height"] >= 50
        root = app.page.locator(".presenting")
        assert root.evaluate("box => box.scrollWidth") == width
        assert root.evaluate("box => box.scrollHeight") > height


def test_a_check_brings_the_score_and_the_hints_into_view(visit):
    app = visit("exercises", size=UPRIGHT, **PHONE)
    app.page.get_by_label("TP (actual").fill("99")
    check = app.page.get_by_role("button", name="Check")
    check.evaluate("button => button.scrollIntoView({block: 'end'})")
    check.tap()
    expect(app.main.get_by_text("Right: 0 of 14.")).to_be_in_viewport(ratio=1)
    expect(app.main.get_by_test_id("stAlertContentWarning")).to_be_in_viewport(ratio=1)

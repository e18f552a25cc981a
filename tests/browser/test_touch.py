"""The pages on a phone, worked by a finger."""

import re

from playwright.sync_api import expect

from tests.browser.dashboard import PHONE, SAMPLES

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


def test_the_sidebar_closes_by_its_button_and_when_a_page_is_chosen(visit):
    app = visit("?lang=es", size=(390, 800), **PHONE)
    sidebar = app.page.get_by_test_id("stSidebar")
    app.page.get_by_test_id("stExpandSidebarButton").click()
    expect(sidebar).to_have_attribute("data-collapsed", "false")
    app.page.get_by_test_id("stSidebarCollapseButton").click(timeout=5000)
    expect(sidebar).to_have_attribute("data-collapsed", "true")
    app.page.get_by_text("EN", exact=True).click()
    expect(app.main).to_contain_text("Confusion matrix")
    app.settle()
    app.page.get_by_test_id("stExpandSidebarButton").tap()
    sidebar.get_by_role("link", name="Decide").tap()
    expect(app.main).to_contain_text("Choose θ by")
    expect(sidebar).not_to_be_in_viewport()


def test_the_first_screen_says_what_this_is_and_takes_a_file(visit):
    app = visit(size=(390, 800), **PHONE)
    expect(app.main.get_by_text("shows how good a classifier is")).to_be_in_viewport()
    with app.page.expect_file_chooser() as chooser:
        app.main.get_by_role("button", name="Add a file").tap()
    chooser.value.set_files(SAMPLES / "dozen.csv")
    expect(app.main).to_contain_text('"dozen.csv" (12 rows) · positive class "1"')


def test_the_cases_and_the_curve_fit_one_screen(visit):
    app = visit("step-by-step", size=(375, 667), **PHONE)
    expect(app.page.get_by_role("button", name="2 · The AUC")).to_be_in_viewport()
    app.page.locator("[data-panel=curve]").evaluate("box => box.scrollIntoView({block: 'end'})")
    controls, cases = (app.page.locator(part).bounding_box() for part in (".threshold", ".cases"))
    assert 0 < controls["y"] < controls["y"] + controls["height"] <= cases["y"]

"""Predicted labels that no θ gives, beside a score."""

from playwright.sync_api import expect

import roclab
from tests.browser.dashboard import EMPTY
from tests.evaluation.test_default_threshold import ACTUAL, BY_SITE, SCORES, SITES, counted, table

FILE = table(y_true=ACTUAL, y_score=SCORES, y_pred=BY_SITE, site=SITES)
RATES = BY_SITE[ACTUAL == 0].mean(), BY_SITE[ACTUAL == 1].mean()


def check_there_and_back(app):
    own = app.page.get_by_text("These are the file's own labels")
    app.expect_counts(counted(BY_SITE))
    expect(own).to_be_visible()
    app.check_point("roc", *RATES)
    for _ in app.drag(app.slider, [0.3, 0.7]):
        app.check_explorer(ACTUAL, SCORES)
    expect(own).to_be_hidden()
    if app.page.url.startswith("http"):
        app.settle()
    app.page.get_by_role("button", name="The file's own labels").click()
    app.expect_counts(counted(BY_SITE))


def test_every_page_opens_on_the_labels_and_a_drag_goes_over_to_theta(visit):
    app = visit(EMPTY)
    app.upload(("sites.csv", FILE))
    for page in ("Evaluate", "Decide", "Groups"):
        app.go(page)
        check_there_and_back(app)
        app.settle()
    assert app.groups == {
        str(site): counted(BY_SITE[site == SITES], ACTUAL[site == SITES]) for site in (0, 1)
    }


def test_the_report_opens_on_the_labels(visit, tmp_path):
    path = tmp_path / "report.html"
    roclab.evaluate(y_true=ACTUAL, y_score=SCORES, y_pred=BY_SITE).save(path)
    app = visit(path)
    app.page.locator(".explorer").scroll_into_view_if_needed()
    check_there_and_back(app)

"""Long tables, weights and many labels, from the dropped file to the figures on screen."""

import re

from playwright.sync_api import expect

from tests.browser.dashboard import EMPTY

WEIGHTED = "y_true,y_score,sample_weight\n1,0.9,0.1234\n1,0.2,1500.2\n0,0.7,2\n0,0.1,0.5\n"
LABELS = "y_true,y_pred\ntech|sport,tech\nsport,sport\narts,arts|tech\ntech|arts,tech|arts\n"


def test_the_matrix_shows_sums_of_weights(visit):
    app = visit(EMPTY)
    app.upload(("weighted.csv", WEIGHTED))
    for key, text in {"tp": "0.1234", "fn": "1,500", "fp": "2", "tn": "0.5"}.items():
        expect(app.page.get_by_test_id(f"count-{key}")).to_have_text(text)


def test_the_cases_in_a_cell_name_their_label(visit):
    app = visit(EMPTY)
    app.upload(("tags.csv", LABELS))
    app.page.get_by_role("button", name="Continue").click()  # Yes: a case has several labels.
    app.settle()
    expect(app.main).to_contain_text("micro average of 3 labels")
    app.page.locator("[data-cell=fp]").click()
    row = app.page.get_by_role("dialog").get_by_role("row").last
    expect(row).to_have_text(re.compile(r"4\s*tech\s*arts\s*arts\|tech"))

import io

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from scipy.stats import binomtest
from sklearn.metrics import brier_score_loss, roc_auc_score

from tests.browser.dashboard import SAMPLES
from tests.by_hand import count_by_hand

PATIENTS = pd.read_csv(SAMPLES / "readmission.csv")


def by_site(threshold):
    return {
        site: count_by_hand(part.y_true, part.prob_balanced, threshold)
        for site, part in PATIENTS.groupby("site")
    }


def worst_first(threshold):
    """Island has five positives, so it is small and goes last."""
    recalls = {site: n["tp"] / (n["tp"] + n["fn"]) for site, n in by_site(threshold).items()}
    return sorted(recalls, key=lambda site: (site == "Island", recalls[site]))


def test_one_slider_moves_every_group_and_the_order_changes_on_release(visit):
    app = visit("groups?example=readmission")
    assert list(app.groups) == worst_first(0.5)
    expect(app.page.get_by_test_id("verdict")).to_contain_text('worst in "Harbour"')
    for _ in app.drag(app.slider, [0.2, 0.6, 0.75]):
        app.check_explorer(PATIENTS.y_true, PATIENTS.prob_balanced)
        assert app.groups == by_site(app.threshold)
        assert list(app.groups) == worst_first(0.5)
    assert worst_first(app.threshold) != worst_first(0.5)
    app.settle()
    assert list(app.groups) == worst_first(app.threshold)

    tp, fp, fn, tn = by_site(app.threshold)["North"].values()
    row = app.page.locator("[data-name=North]")
    track, bar = (row.locator(part).bounding_box() for part in (".dots", ".interval"))
    ends = (np.array([bar["x"], bar["x"] + bar["width"]]) - track["x"]) / track["width"]
    assert np.allclose(ends, binomtest(tp, tp + fn).proportion_ci(method="wilson"), atol=0.005)
    spot = app.page.locator(".unit .point").filter(has_text="North")
    box = spot.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert np.allclose(centre, app.pixels("roc", fp / (fp + tn), tp / (tp + fn)), atol=1)
    expect(app.page.locator("[data-name=Island]")).to_contain_text("small group")

    moved = app.threshold
    app.go("Evaluate")
    assert app.threshold == moved


def test_calibration_overlays_the_models_and_exports_them_under_new_names(visit):
    app = visit("calibration?example=readmission")
    briers = [brier_score_loss(PATIENTS.y_true, PATIENTS[c]) for c in PATIENTS.columns[-2:]]
    cells = app.main.get_by_role("row", name="Brier score").get_by_role("cell")
    expect(cells).to_have_text([*(f"{each:.3f}" for each in briers), "0"])
    expect(app.page.get_by_test_id("verdict")).to_contain_text(
        f"{PATIENTS.prob_balanced.mean():.1%} predicted, {PATIENTS.y_true.mean():.1%}"
    )
    app.page.get_by_text("Names and words").click()
    box = app.page.get_by_role("textbox", name="prob_plain")
    box.fill("Model <b>2")
    box.press("Enter")
    app.settle()
    assert b"Model &#60;b&#62;2" in app.export_figure("Reliability: isotonic curve and ten bins")


def test_a_budget_flags_the_highest_scores_and_lists_them(visit):
    app = visit("decide?example=readmission&rule=top&top=2%25&sure=1")
    highest = PATIENTS.nlargest(60, "prob_balanced")
    assert (app.counts["tp"], app.counts["fp"]) == (highest.y_true.sum(), 60 - highest.y_true.sum())
    partial = roc_auc_score(PATIENTS.y_true, PATIENTS.prob_balanced, max_fpr=0.1)
    expect(app.main.get_by_text(f"to an FPR of 0.1: {partial:.3f}")).to_be_visible()
    box = app.page.get_by_role("textbox", name="Cases, or %")
    box.fill("25")
    box.press("Enter")
    app.settle()
    app.page.get_by_role("button", name="See the flagged cases").click()
    saved = app.download(app.dialog.get_by_role("button", name="Download these rows (25)"))
    assert pd.read_csv(io.BytesIO(saved)).prob_balanced.tolist() == [*highest.prob_balanced[:25]]

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

from roclab.lessons.simulation import GOOD
from tests.browser.dashboard import SAMPLES
from tests.by_hand import count_by_hand
from tests.leaves import png

COLOURS = {"tp": (0, 114, 178), "fp": (213, 94, 0), "fn": (240, 180, 0), "tn": (86, 180, 233)}


def auc(app):
    return float(app.page.get_by_test_id("auc").get_attribute("data-value"))


def painted(app):
    """The outcome that each pixel of the canvas shows, by its colour."""
    data = app.page.locator(".explorer canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(0, 0, c.width, c.height).data]"
    )
    pixels = np.reshape(data, (-1, 4))[:, :3]
    return {key: (pixels == colour).all(axis=1) for key, colour in COLOURS.items()}


def test_simulator(visit):
    app = visit("simulator")
    actual, scores = GOOD.sample(0.5, 500, seed=1)
    for _ in app.drag(app.slider, [0.2, 0.7]):
        app.check_explorer(actual, scores)
        assert auc(app) == pytest.approx(roc_auc_score(actual, scores))
    expect(app.main).to_contain_text(f"theory: {norm.cdf(2 / np.sqrt(2)):.3f}")
    answer = app.page.get_by_text(f"falls from 0.921 to {norm.cdf(0.3 / np.hypot(0.3, 0.05)):.3f}")
    expect(answer).to_be_hidden()
    app.page.get_by_text("the spreads are").press("Enter")
    expect(answer).to_be_visible()

    app.settle()
    threshold = app.threshold
    app.page.get_by_role("button", name="Inverted").press("Enter")
    expect(app.page.locator(".legend")).to_contain_text(f"theory: {norm.cdf(-2 / np.sqrt(2)):.3f}")
    app.settle()
    assert (auc(app) < 0.15, app.threshold) == (True, threshold)


def test_a_slow_connection_does_not_undo_a_preset(visit):
    app, links, held = visit("simulator"), [], []
    app.page.route_web_socket(
        "**/stream", lambda link: links.extend([link, link.connect_to_server()])
    )
    app.page.reload()
    app.settle()
    to_page, to_server = links
    to_server.on_message(lambda message: held.append(message))
    for name in ("Inverted", "Draw another sample"):
        app.page.get_by_role("button", name=name).click()
        app.page.wait_for_timeout(700)
    to_server.on_message(lambda message: to_page.send(message))
    for message in held:
        to_page.send(message)
    expect(app.page).to_have_url(re.compile("separation=-0.3.*seed=2"))
    assert visit(app.page.url).counts == app.counts


def test_building_the_curve_by_keyboard(visit):
    dozen = pd.read_csv(SAMPLES / "dozen.csv")
    app = visit("step-by-step")
    for score, tied in dozen.groupby("y_score").y_true.agg(set)[::-1].items():
        app.page.get_by_role("button", name="Next").press("Enter")
        assert app.threshold == score
        app.check_explorer(dozen.y_true, dozen.y_score)
        expect(app.page.locator(".cases .current")).to_have_count(len(tied))
        move = "diagonally" if len(tied) == 2 else "1/5 up" if 1 in tied else "1/7 right"
        expect(app.page.locator(".rule")).to_contain_text(move)
    app.page.get_by_role("button", name="Back").press("Space")
    assert app.threshold == 0.15
    app.type_threshold("0.5")
    assert (app.threshold, app.counts) == (0.6, count_by_hand(dozen.y_true, dozen.y_score, 0.5))
    app.page.get_by_text("2 · The AUC").click()
    area = roc_auc_score(dozen.y_true, dozen.y_score)
    expect(app.main).to_contain_text(f"Area: {35 * area:g} of 35 cells = {area:.3f}")
    expect(app.main).to_contain_text(f"Pairs ranked rightly: {35 * area:g} of 35")


def test_a_lesson_exports_its_figures_at_the_current_theta(visit):
    app = visit("imbalance?positives=100&theta=0.3")
    matrix = app.export_figure("Confusion matrix").decode()
    expect(app.page.get_by_test_id("stText")).to_contain_text("Share of positives: 1% · θ = 0.3")
    assert f">{app.counts['tn']:,}<" in matrix


def test_the_cases_can_be_edited(visit):
    app = visit("step-by-step?cases=p0.9_n0.8_p0.7")
    assert auc(app) == 0.5
    app.unfold("Edit the cases")
    app.page.get_by_test_id("stDataFrame").dblclick(position={"x": 90, "y": 88})
    editor = app.page.locator("#portal textarea")
    editor.fill("0,1")
    editor.press("Enter")
    expect(app.page).to_have_url(re.compile("cases=p0.9_n0.1_p0.7"))
    expect(app.page.get_by_test_id("auc")).to_have_text("1.000")
    expect(app.page.get_by_test_id("stDataFrame")).to_be_visible()


def test_imbalance(visit):
    app = visit("imbalance")
    tp, fp, *_ = app.counts.values()
    tpr, fpr = tp / 5000, fp / 5000
    app.page.get_by_text("0.1%", exact=True).click()
    app.expect_counts(expected := {"tp": round(10 * tpr), "fp": round(9990 * fpr)})
    precision = expected["tp"] / (expected["tp"] + expected["fp"])
    for rate, value in (("tpr", tpr), ("fpr", fpr), ("ppv", precision)):
        expect(app.page.get_by_test_id(f"rate-{rate}")).to_have_text(f"{value:.3f}")
    expect(app.main).to_contain_text("Always answering no has ACC = 0.999")
    assert {key: dots.sum() for key, dots in painted(app).items()} == app.counts


def test_segmenting_an_image(visit):
    app = visit("image")
    # Two levels 56 apart, under normal noise of 25.
    assert auc(app) == pytest.approx(norm.cdf(56 / 25 / np.sqrt(2)), abs=0.003)
    random = np.random.default_rng(2)
    mask = random.random((40, 60)) < 0.3
    grey = (random.integers(0, 40_000, mask.shape) + 20_000 * mask).astype(np.uint16)
    app.upload(("grey.png", png(grey)), box="image")
    app.upload(("turned.png", png(mask.T)), box="mask")
    expect(app.main).to_contain_text("must be the same size")
    app.upload(("mask.png", png(mask)), box="mask")
    expect(app.page.locator("[data-amount=total]")).to_have_text("2,400")
    app.settle()
    for _ in app.drag(app.slider, [0.3, 0.6]):
        app.check_explorer(mask, grey)
        called = (grey >= app.threshold).ravel()
        assert (painted(app)["tp"] == (called & mask.ravel())).all()
        assert (painted(app)["fp"] == (called & ~mask.ravel())).all()
    tp, fp, fn, _ = app.counts.values()
    expect(app.main).to_contain_text(f"IoU = {tp / (tp + fp + fn):.3f}")
    app.page.get_by_text("The objects are dark").click()
    expect(app.main).to_contain_text("its grey level ≤ θ")
    app.settle()
    assert app.counts == count_by_hand(mask, -grey.astype(int), -app.threshold)
    assert (painted(app)["tp"] == ((grey <= app.threshold) & mask).ravel()).all()

    trimap = np.where(mask, 1, 2).astype(np.uint8)
    trimap[0] = 3
    app.upload(("trimap.png", png(trimap)), box="mask")
    app.page.get_by_role("button", name="A trimap").click()
    expect(app.page.locator("[data-amount=total]")).to_have_text(f"{mask[1:].size:,}")
    app.settle()
    assert app.counts == count_by_hand(mask[1:], -grey[1:].astype(int), -app.threshold)


def test_the_matrix_names_its_classes_in_full_on_a_small_projector(visit):
    heads = visit("simulator?lang=es", size=(1280, 720)).page.locator(".matrix .head")
    fits = "e => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth + 1"
    assert [head.evaluate(fits) for head in heads.all()] == [True] * 4

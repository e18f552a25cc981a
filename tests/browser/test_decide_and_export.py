import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect
from scipy.stats import binomtest
from sklearn.metrics import roc_curve

import roclab
from tests.browser.dashboard import EMPTY, SAMPLES
from tests.by_hand import count_by_hand
from tests.command import rows

CANCER = pd.read_csv(SAMPLES / "breast_cancer.csv")
CASES = CANCER.diagnosis == "malignant", CANCER.prob_malignant


def test_a_rule_sets_theta_a_drag_overrides_it_and_every_figure_follows(visit):
    app = visit("decide")
    fpr, tpr, thresholds = roc_curve(*CASES)
    best = count_by_hand(*CASES, thresholds[np.argmax(tpr - fpr)])
    assert (app.counts, len(app.entry.input_value())) == (best, 4)
    boxes = [graph.bounding_box() for graph in app.page.locator(".graph").all()]
    assert [box["y"] + box["height"] <= 768 for box in boxes] == [True] * 2
    app.page.get_by_text("All figures").click()
    expect(app.page.locator(".graph .main-svg .cartesianlayer")).to_have_count(6)
    for _ in app.drag(app.slider, [0.2, 0.5, 0.8]):
        app.check_explorer(*CASES)
        tp, fp, fn, tn = app.counts.values()
        cost = (fp / (fp + tn) + fn / (tp + fn)) / 2
        app.check_point("precision_recall", tp / (tp + fn), tp / (tp + fp))
        app.check_point("cost", app.threshold, cost)
        app.check_point("gains", (tp + fp) / len(CANCER), tp / (tp + fn))
        odds = app.threshold / (1 - app.threshold)
        app.check_point("net_benefit", app.threshold, (tp - fp * odds) / len(CANCER))
        line = app.page.get_by_test_id("rates-line").bounding_box()
        assert line["x"] + 1.5 == pytest.approx(app.pixels("rates", app.threshold, 0)[0], abs=1)
        expect(app.main.get_by_role("row", name="NPV")).to_contain_text(f"{tn / (tn + fn):.3f}")
    app.settle()
    assert app.counts != best
    app.page.get_by_role("button", name="Back to the rule").click()
    app.expect_counts(best)


def test_a_held_out_file_is_counted_at_the_same_theta(visit):
    app = visit("decide" + EMPTY)
    app.upload(("first.csv", "y_true,y_score\n" + rows("{y},{s}")))
    app.expect_counts({"tp": 3, "fp": 2, "fn": 0, "tn": 2})
    low, high = binomtest(2, 4).proportion_ci(method="wilson")
    false_alarms = app.main.get_by_role("row", name="FPR").get_by_role("cell")
    expect(false_alarms).to_have_text(["0.500", f"{low:.3f}–{high:.3f}", re.compile(r"0\.[5-9]")])
    app.upload(("later.csv", "y_true,y_score\n1,0.9\n0,0.5\n0,0.3\n0,0.3\n0,0.2\n"), box="held-out")
    expect(false_alarms.nth(2)).to_have_text("0.250")


def test_every_export_holds_the_current_theta_and_agrees_with_python_and_the_command(
    visit, command
):
    app = visit()
    app.type_threshold("0.25")
    app.settle()
    tp, fp, fn, tn = count_by_hand(*CASES, 0.25).values()
    files = app.export_everything()
    path, result = SAMPLES / "breast_cancer.csv", json.loads(files["result.json"])
    printed = command.run("evaluate", str(path), "--threshold", "0.25", "--format", "json")
    assert result == json.loads(printed.stdout)
    assert result["models"] == roclab.evaluate(path, threshold=0.25).to_dict()["models"]
    assert result["models"][0]["counts"] == app.counts == count_by_hand(*CASES, 0.25)
    matrix = pd.read_csv(io.BytesIO(files["tables/matrix.csv"]), index_col=0)
    assert matrix.iloc[:2, :2].to_numpy().tolist() == [[tp, fp], [fn, tn]]
    assert f"malignant & {tp} & {fp} & {tp + fp}".encode() in files["tables/matrix.tex"]
    assert f",{tp / (tp + fn)},".encode() in files["tables/rates.csv"]
    assert f"Recall & {tp / (tp + fn):.3f}".encode() in files["tables/rates.tex"]
    thresholds = pd.read_csv(io.BytesIO(files["tables/thresholds.csv"]))
    assert set(thresholds.threshold) == {np.inf, *CANCER.prob_malignant}
    assert b"<dd>0.25</dd>" in files["report.html"]

    captions = files["figures/captions.txt"].decode()
    for phrase in ("≥ 0.25", "breast_cancer.csv", "prob_malignant", "positive class"):
        assert captions.count(phrase) >= 3
    for name in ("matrix", "scores", "roc"):
        svg = files[f"figures/{name}.svg"].decode()
        assert ("θ = 0.25" in svg, "breast_cancer" in svg) == (True, False)
        image = Image.open(io.BytesIO(files[f"figures/{name}.png"])).convert("L")
        darkest, lightest = image.getextrema()
        assert (image.width, darkest < 80, lightest) == (round(175 / 25.4 * 600), True, 255)


def report(command, *arguments):
    path = command.folder / "report.html"
    assert command.run("report", *map(str, arguments), "-o", str(path)).exit_code == 0
    return path


def test_the_report_works_from_disk_with_no_network(visit, command):
    app = visit(report(command, SAMPLES / "breast_cancer.csv", "--best", "f1"))
    seen = set()
    for _ in app.drag(app.slider, np.linspace(0, 1, 10)):
        app.check_explorer(*CASES)
        seen.add(app.threshold)
    assert len(seen) == 10
    app.page.emulate_media(media="print")
    app.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert app.page.locator("main").bounding_box()["width"] <= 951
    expect(app.page.get_by_text("Score, stretched")).to_be_visible()
    expect(app.page.get_by_text("┊ θ =")).to_be_visible()
    app.page.emulate_media(media="screen")
    app.page.evaluate("dispatchEvent(new Event('afterprint'))")
    # It does not hold the scores, so a typed θ goes to the nearest stop, and the box says which.
    for typed in (0.5000001, 0.25099):
        app.type_threshold(str(typed))
        assert 0 < abs(app.threshold - typed) < 0.005
        app.check_explorer(*CASES)


def test_the_report_compares_many_classes_and_keeps_names_as_text(visit, command):
    names = ["</script><script>x()</script>", "<!--", "<img src=x onerror=x()>"]
    text = "actual,pred_a,pred_b\n" + "".join(f"{a},{b},{a}\n" for a in names for b in names)
    app = visit(report(command, command.file(text)))
    expect(app.page.get_by_text("Difference:")).to_be_visible()
    expect(app.page.get_by_role("rowheader", name=names[0]).first).to_be_visible()
    expect(app.page.locator("img")).to_have_count(0)

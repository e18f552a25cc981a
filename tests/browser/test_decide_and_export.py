import io
import json

import numpy as np
import pandas as pd
from PIL import Image
from playwright.sync_api import expect
from scipy.stats import binomtest

from tests.browser.dashboard import SAMPLES, count_by_hand
from tests.command import rows

CANCER = pd.read_csv(SAMPLES / "breast_cancer.csv")
CASES = CANCER.diagnosis == "malignant", CANCER.prob_malignant


def test_a_rule_its_held_out_check_its_mistakes_and_the_way_to_the_explorer(visit):
    app = visit("decide")
    app.upload(("first.csv", "note,y_true,y_score\n" + rows("=n{i},{y},{s}")))
    expect(app.page.locator(".headline")).to_contain_text("Threshold θ 0.45 TP 3 FP 2 FN 0 TN 2")
    low, high = binomtest(2, 4).proportion_ci(method="wilson")
    false_alarms = app.main.get_by_role("row", name="FPR")
    expect(false_alarms).to_contain_text(f"0.500{low:.3f}{high:.3f}")

    app.upload(("later.csv", "y_true,y_score\n1,0.9\n0,0.5\n0,0.4\n0,0.3\n0,0.2\n"), box="held-out")
    expect(false_alarms).to_contain_text(f"{high:.3f}0.250")

    mistakes = app.download(app.page.get_by_role("button", name="Download these rows (2)"))
    assert mistakes.decode("utf-8-sig").split() == [
        "Line,note,y_true,y_score",
        "3,'=n2,0,0.72",
        "5,'=n4,0,0.45",
    ]
    app.page.get_by_role("link", name="Open this θ in the explorer").click()
    expect(app.entry).to_have_attribute("data-value", "0.45")
    app.type_threshold("0.777")
    app.expect_counts({"tp": 1, "fp": 0, "fn": 2, "tn": 4})


def test_every_export_holds_the_current_theta(visit, command):
    app = visit()
    app.type_threshold("0.25")
    app.settle()
    tp, fp, fn, tn = count_by_hand(*CASES, 0.25).values()
    app.page.get_by_role("button", name="Export").click()

    def export(name):
        return app.download(app.page.locator(f".st-key-export-{name}").get_by_role("button"))

    printed = command.run(
        "evaluate", str(SAMPLES / "breast_cancer.csv"), "--threshold", "0.25", "--format", "json"
    )
    assert json.loads(export("result-json")) == json.loads(printed.stdout)
    matrix = pd.read_csv(io.BytesIO(export("matrix-csv")), index_col=0)
    assert matrix.iloc[:2, :2].to_numpy().tolist() == [[tp, fp], [fn, tn]]
    assert f"malignant & {tp} & {fp} & {tp + fp}".encode() in export("matrix-tex")
    assert f",{tp / (tp + fn)},".encode() in export("rates-csv")
    assert f"Recall & {tp / (tp + fn):.3f}".encode() in export("rates-tex")
    thresholds = pd.read_csv(io.BytesIO(export("thresholds-csv")))
    assert set(thresholds.threshold) == {np.inf, *CANCER.prob_malignant}
    assert b"<dd>0.25</dd>" in export("report-html")

    expect(app.page.locator("[data-format=svg]")).to_have_count(3)
    svgs = [app.download(button) for button in app.page.locator("[data-format=svg]").all()]
    assert ["θ = 0.25" in svg.decode() for svg in svgs] == [True] * 3
    for button in app.page.locator("[data-format=png]").all():
        image = Image.open(io.BytesIO(app.download(button))).convert("L")
        darkest, lightest = image.getextrema()
        assert (image.height, darkest < 80, lightest) == (1280, True, 255)


def report(command, *arguments):
    path = command.folder / "report.html"
    assert command.run("report", *map(str, arguments), "-o", str(path)).exit_code == 0
    return path.as_uri()


def test_the_report_works_from_disk_with_no_network(visit, command):
    app = visit(report(command, SAMPLES / "breast_cancer.csv", "--best", "f1"), offline=True)
    seen = set()
    for _ in app.drag(app.slider, np.linspace(0, 1, 10)):
        app.check_explorer(*CASES)
        seen.add(app.threshold)
    assert len(seen) == 10
    app.page.emulate_media(media="print")
    app.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert app.page.locator("main").bounding_box()["width"] <= 951
    expect(app.page.get_by_text("bars on a square-root scale")).to_be_visible()
    expect(app.page.get_by_text("┊ θ =")).to_be_visible()
    app.page.emulate_media(media="screen")
    app.page.evaluate("dispatchEvent(new Event('afterprint'))")
    app.type_threshold("0.5000001")
    expect(app.entry).to_have_value("0.5")
    app.check_explorer(*CASES)


def test_the_report_compares_many_classes_and_keeps_names_as_text(visit, command):
    names = ["</script><script>x()</script>", "<!--", "<img src=x onerror=x()>"]
    text = "actual,pred_a,pred_b\n" + "".join(f"{a},{b},{a}\n" for a in names for b in names)
    app = visit(report(command, command.file(text)), offline=True)
    expect(app.page.get_by_text("Difference: B − A")).to_be_visible()
    expect(app.page.get_by_role("rowheader", name=names[0]).first).to_be_visible()
    expect(app.page.locator("img")).to_have_count(0)

import io
import re
import zipfile

from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

from tests.by_hand import count_by_hand


def box(app, label):
    return app.page.get_by_label(re.compile(rf"^{label}( \(actual| :|$)"))


def test_an_exercise_is_marked_and_its_answers_outlive_a_reload(visit):
    app = visit("exercises?exercise=12")
    check = app.page.get_by_role("button", name="Check")
    check.click()
    expect(app.main).to_contain_text("There is nothing to check yet.")
    app.settle()

    cases = [row.split() for row in app.main.locator("tbody tr").all_inner_texts()]
    actual, scores = [a == "p" for a, _ in cases], [float(score) for _, score in cases]
    threshold = float(re.search(r"matrix, θ = ([\d.]+)", app.main.inner_text())[1])
    tp, fp, fn, tn = count_by_hand(actual, scores, threshold).values()
    answers = {
        "TP": tp,
        "FP": fn,
        "TN": tn,
        "TPR": f"{tp}/{tp + fn}",
        "ACC": f"{(tp + tn) / len(cases):.1%}",
        "AUC": f"{roc_auc_score(actual, scores):.3f}".replace(".", ","),
    }
    for label, answer in answers.items():
        box(app, label).fill(str(answer))
    check.click()
    score, hint = app.main.get_by_text("Right: 5 of 14."), "FP: FP and FN may be exchanged"
    expect(score).to_be_visible()
    expect(app.main).to_contain_text(hint)

    app.settle()
    box(app, "FN").fill("9")
    expect(score).to_be_hidden()
    box(app, "FN").press("Enter")
    expect(score).to_have_count(0)
    expect(app.main).to_contain_text(hint)

    box(app, "PPV").fill("1/3")  # Not yet sent to Python.
    app.page.reload()
    expect(box(app, "PPV").first).to_have_value("1/3")  # For a moment, the blank box is there too.
    app.settle()
    for label, answer in (answers | {"FN": 9, "PPV": "1/3"}).items():
        expect(box(app, label)).to_have_value(str(answer))
    assert app.page.url.endswith("?lang=en&exercise=12")
    check.click()
    expect(score).to_be_visible()
    app.main.get_by_text("Show the worked solution").click()
    expect(app.main).to_contain_text(f"PPV = TP / P′ = {tp} / {tp + fp}")
    app.main.get_by_test_id("stNumberInputStepUp").click()
    expect(app.page).to_have_url(re.compile("exercise=13$"))
    app.settle()
    expect(box(app, "TP")).to_have_value("")


def test_the_class_set_is_for_the_values_on_screen(visit):
    app, downloads = visit("exercises?exercise=12"), []
    app.page.on("download", lambda download: downloads.append(download))
    students, seed = (
        app.page.get_by_role("textbox", name=name) for name in ("Students", "Seed (keep it secret)")
    )
    button = app.page.get_by_role("button", name="Download the class set")
    expect(app.page.get_by_role("button", name="Take the lessons home (ZIP)")).to_be_visible()
    expect(seed).not_to_be_visible()
    app.unfold("For the lecturer")

    def downloaded():
        archive = zipfile.ZipFile(io.BytesIO(app.download(button)))
        key = archive.read("answer-key.html").decode()
        return (len(archive.namelist()) - 2) / 2, re.search(r"\(seed (\d+)\)", key)[1]

    assert downloaded() == (30, seed.input_value())
    for count in (2, 3, 4):
        students.fill(str(count))
        seed.fill(f"481{count}")
        assert downloaded() == (count, f"481{count}")
    students.fill("5")
    assert downloaded() == downloaded() == (5, "4814")
    app.main.get_by_role("button", name="Check").click()
    expect(app.main).to_contain_text("nothing to check")
    for field, typed, refusal in ((seed, "", "Seed: write"), (students, "1001", "from 1 to 1,000")):
        field.fill(typed)
        button.click()
        expect(app.page.get_by_text(refusal)).to_be_visible()
    assert (len(downloads), "481" in app.page.url.partition("?")[2]) == (6, False)


def test_the_matrix_stays_two_by_two_on_a_phone(visit):
    app = visit("exercises", size=(360, 740))
    tp, fp, fn, tn = (box(app, label).bounding_box() for label in ("TP", "FP", "FN", "TN"))
    assert tp["y"] == fp["y"] < fn["y"] == tn["y"]
    assert tp["x"] == fn["x"] < fp["x"] == tn["x"]
    expect(app.main.get_by_role("spinbutton")).to_be_in_viewport()

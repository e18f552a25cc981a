"""The lessons as plain files, opened from disk with no network."""

import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.ndimage import gaussian_filter
from sklearn.metrics import roc_auc_score

from roclab.lessons.images import draw_scene
from roclab.lessons.simulation import PRESETS
from tests.browser.dashboard import SAMPLES, Dashboard
from tests.by_hand import count_by_hand

PAGES = ["exercises", "image", "imbalance", "index", "simulator", "step-by-step"]


@pytest.fixture(scope="module")
def folder(command):
    assert command.run("lessons", "-o", command.folder / "course").exit_code == 0
    return command.folder / "course"


@pytest.fixture
def at_home(visit, folder):
    return lambda name: visit(folder / f"{name}.html")


def pick(app, control, option):
    group = app.page.get_by_role("group", name=control)
    button = group.get_by_role("button", name=option, exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    app.page.locator(".main-svg").first.wait_for()


def test_the_page_gives_the_same_files_as_the_command(visit, folder):
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert sorted(files) == [f"{name}.html" for name in PAGES]
    assert sum(map(len, files.values())) <= 25_000_000
    app = visit("imbalance")
    saved = app.download(app.page.get_by_role("button", name="Take the lessons home"))
    archive = zipfile.ZipFile(io.BytesIO(saved))
    assert [name for name in files if archive.read(name) != files[name]] == []


def test_simulator(at_home):
    app = at_home("simulator")
    for name in ("inverted", "crossing"):
        pick(app, "Classifier", name.title())
        for _ in app.drag(app.slider, [0.3, 0.6]):
            app.check_explorer(*PRESETS[name][1].sample(0.5, 500, seed=1))
    app.page.get_by_text("Figures at θ = 0.5").click()
    roc = app.download(app.page.get_by_role("button", name=re.compile("ROC curve.*SVG")))
    assert "θ = 0.5" in roc.decode()
    expect(app.page.locator(".saves")).to_contain_text("Classifier: Crossing")


def test_step_by_step(at_home):
    app, dozen = at_home("step-by-step"), pd.read_csv(SAMPLES / "dozen.csv")
    for score in (0.95, 0.85, 0.8):
        app.page.get_by_role("button", name="Next").click()
        assert app.counts == count_by_hand(dozen.y_true, dozen.y_score, score)
    pick(app, "Part", "2 · The AUC")
    expect(app.page.get_by_text("Area: 29.5 of 35 cells = 0.843").first).to_be_visible()
    pick(app, "Part", "1 · The curve")
    assert app.threshold == 0.8
    app.page.get_by_text("Figures at θ = 0.8").click()
    app.page.get_by_role("button", name="Next").click()
    matrix = app.download(app.page.get_by_role("button", name="Confusion matrix: SVG"))
    assert "θ = 0.7" in matrix.decode()


def test_imbalance_alone_in_a_frame(visit, folder, tmp_path):
    (tmp_path / "lesson.html").write_bytes((folder / "imbalance.html").read_bytes())
    (tmp_path / "site.html").write_text("<iframe src=lesson.html width=1200 height=700></iframe>")
    app = Dashboard(visit((tmp_path / "site.html").as_uri()).page.frames[1])
    app.expect_counts({"tp": 4000, "fp": 360})
    for share, positives in (("10%", 1000), ("0.1%", 10)):
        pick(app, "Share of positives", share)
        app.expect_counts({"tp": round(0.8 * positives), "fp": round(0.072 * (10_000 - positives))})


def test_image(at_home):
    app = at_home("image")
    pick(app, "Noise", "50")
    scene = draw_scene("cells", 50, 0)
    app.check_explorer(scene.mask, scene.grey)
    pick(app, "Gaussian smoothing", "2")
    smooth = gaussian_filter(scene.grey, 2, output=np.float32).round()
    for _ in app.drag(app.slider, [0.4, 0.6]):
        app.check_explorer(scene.mask, smooth)
    app.page.set_viewport_size({"width": 800, "height": 720})
    app.page.reload()
    app.page.locator(".main-svg").first.wait_for()
    app.check_explorer(scene.mask, smooth)
    boxes = [panel.bounding_box() for panel in app.page.locator(".panel").all()]
    assert [len({box[side] for box in boxes}) for side in "xy"] == [2, 2]
    assert min(box["width"] for box in boxes) >= 350


def test_the_index_leads_to_30_exercises_with_solutions(visit, folder):
    app = visit((folder / "index.html").as_uri())
    app.page.get_by_role("link", name="Exercises").click()
    expect(app.page.locator("[data-solution]")).to_have_count(30)
    exercise = app.page.locator("#exercise-17")
    given = exercise.get_by_role("list", name="Cases").get_by_role("listitem").all()[1:]
    app.page.set_viewport_size({"width": 360, "height": 740})
    assert max(case.bounding_box()["x"] + case.bounding_box()["width"] for case in given) <= 360
    actual, scores = zip(*(case.inner_text().split() for case in given), strict=True)
    cases = [each == "p" for each in actual], [*map(float, scores)]
    threshold = float(re.search(r"At θ = ([\d.]+),", exercise.inner_text())[1])
    exercise.get_by_text("Show the worked solution").click()
    app.expect_counts(count_by_hand(*cases, threshold))
    expect(exercise).to_contain_text(f"AUC = {roc_auc_score(*cases):.3f}")

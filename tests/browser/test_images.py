import base64
import io
import zipfile

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.dashboard import count_by_hand

RANDOM = np.random.default_rng(3)
MASKS = {f"leaf{n}": RANDOM.random((24, 32)) < 0.3 for n in range(4)}
MAPS = {
    name: RANDOM.normal(90 + 20 * (n + 1) * mask, 25).clip(0, 255).astype(np.uint8)
    for n, (name, mask) in enumerate(MASKS.items())
}
COLOURS = {"tp": (0, 114, 178, 255), "fp": (213, 94, 0, 255), "fn": (240, 180, 0, 255)}
PAINTED = "canvas => [...canvas.getContext('2d').getImageData(0, 0, 32, 24).data]"


def png(array):
    file = io.BytesIO()
    Image.fromarray(array).save(file, "PNG")
    return file.getvalue()


def zipped(arrays):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            archive.writestr(f"{name}.png", png(array))
    return file.getvalue()


def pooled(images):
    return np.concatenate([image.ravel() for image in images.values()])


def test_two_zips_give_pooled_counts_and_each_images_own_in_mid_drag(visit):
    app = visit("groups")
    app.upload(("unet.zip", zipped(MAPS)), ("masks.zip", zipped(MASKS)))
    app.expect_counts(count_by_hand(pooled(MASKS), pooled(MAPS), 128))
    assert list(app.groups) == list(MASKS)
    for _ in app.drag(app.slider, [0.3, 0.55, 0.7]):
        app.check_explorer(pooled(MASKS), pooled(MAPS))
        for name, shown in app.groups.items():
            assert shown.items() < count_by_hand(MASKS[name], MAPS[name], app.threshold).items()
        painted = app.page.locator("[data-name=leaf2] canvas").evaluate(PAINTED)
        called, actual = MAPS["leaf2"] >= app.threshold, MASKS["leaf2"]
        wanted = np.zeros((24, 32, 4))
        for key, where in zip(
            COLOURS, (called & actual, called & ~actual, ~called & actual), strict=True
        ):
            wanted[where] = COLOURS[key]
        assert (np.reshape(painted, wanted.shape) == wanted).all()
    app.settle()
    app.page.get_by_text("Invert the mask").click()
    app.expect_counts(count_by_hand(~pooled(MASKS), pooled(MAPS), app.threshold))


def test_sets_whose_names_say_nothing_are_asked_about(visit):
    app = visit()
    app.upload(("a.zip", zipped(MASKS)), ("b.zip", zipped(MAPS)))
    expect(app.main.get_by_text("add both its maps and the masks")).to_be_visible()
    app.main.get_by_role("combobox").first.click()
    app.page.get_by_role("option", name="The true masks").click()
    app.expect_counts(count_by_hand(pooled(MASKS), pooled(MAPS), 128))
    expect(app.main.get_by_text("95%")).to_have_count(0)


def test_a_cell_shows_the_pictures_of_its_cases_the_most_confident_first(visit):
    pictures = {f"p{n}": np.full((8, 8), 40 * n, np.uint8) for n in range(6)}
    cases = zip(pictures, (0, 0, 1, 0, 1, 0), (0.6, 0.2, 0.8, 0.9, 0.1, 0.7), strict=True)
    table = "file,y_true,y_score\n" + "".join(f"{n}.png,{y},{s}\n" for n, y, s in cases)
    app = visit()
    app.upload(("cases.csv", table), ("pictures.zip", zipped(pictures)))
    app.page.locator("[data-cell=fp]").click()
    expect(app.dialog.locator("img")).to_have_count(3)
    sources = app.dialog.locator("img").evaluate_all("all => all.map(each => each.src)")
    shown = [Image.open(io.BytesIO(base64.b64decode(each.split(",")[1]))) for each in sources]
    assert [each.convert("L").getpixel((0, 0)) for each in shown] == [120, 200, 0]
    expect(app.dialog.locator("figcaption").first).to_have_text(
        "p3.png Actual: 0 Predicted: 1 Score: 0.9"
    )

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from sklearn.metrics import f1_score

import roclab
from tests.browser.dashboard import EMPTY
from tests.by_hand import count_by_hand
from tests.leaves import MAPS, MASKS, png, zipped

COLOURS = {"tp": (0, 114, 178, 255), "fp": (213, 94, 0, 255), "fn": (240, 180, 0, 255)}
PAINTED = "canvas => [...canvas.getContext('2d').getImageData(0, 0, 32, 24).data]"


def pooled(images):
    return np.concatenate([image.ravel() for image in images.values()])


def send(app, button="Continue"):
    app.main.get_by_role("button", name=button).click()
    app.settle()


def roles(app):
    return [box.input_value() for box in app.main.get_by_role("combobox").all()]


def test_two_zips_give_pooled_counts_and_each_images_own_in_mid_drag(visit):
    app = visit(EMPTY)
    app.upload(("unet.zip", zipped(MAPS)), ("masks.zip", zipped(MASKS)))
    app.expect_counts(count_by_hand(pooled(MASKS), pooled(MAPS), 128))
    assert list(app.groups) == list(MASKS)
    for _ in app.drag(app.slider, [0.3, 0.55, 0.7]):
        app.check_explorer(pooled(MASKS), pooled(MAPS))
        for name, shown in app.groups.items():
            assert shown.items() < count_by_hand(MASKS[name], MAPS[name], app.threshold).items()
        dice = [2 * c["tp"] / (2 * c["tp"] + c["fp"] + c["fn"]) for c in app.groups.values()]
        spread = f"{np.mean(dice):.3f} ± {np.std(dice, ddof=1):.3f}"
        assert spread in app.page.get_by_test_id("overlap").inner_text()
        painted = app.page.locator("[data-name=leaf2] canvas").evaluate(PAINTED)
        called, actual = MAPS["leaf2"] >= app.threshold, MASKS["leaf2"]
        wanted = np.zeros((24, 32, 4))
        for key, where in zip(
            COLOURS, (called & actual, called & ~actual, ~called & actual), strict=True
        ):
            wanted[where] = COLOURS[key]
        assert (np.reshape(painted, wanted.shape) == wanted).all()
    app.settle()
    app.page.get_by_text("How the file was read").click()
    app.page.get_by_text("Invert the mask").click()
    send(app, "Apply")
    app.expect_counts(count_by_hand(~pooled(MASKS), pooled(MAPS), app.threshold))


def test_sixty_loose_files_are_sorted_by_the_patterns_of_their_names(visit):
    mask, first, second = MASKS["leaf0"], MAPS["leaf0"], MAPS["leaf3"]
    kinds = {"a": first, "b": second, "c": mask}
    app = visit(EMPTY)
    app.upload(*((f"{k}_{n}.png", png(image)) for k, image in kinds.items() for n in range(20)))
    expect(app.main.get_by_text("Files: 20")).to_have_count(3)
    assert roles(app) == ["A segmenter's maps", "A segmenter's maps", "The true masks"]
    app.main.get_by_role("combobox").nth(1).click()
    app.page.get_by_role("option", name="Not used").click()
    send(app)
    app.expect_counts({key: 20 * n for key, n in count_by_hand(mask, first, 128).items()})
    expect(app.main.get_by_text("95%")).to_have_count(0)


def test_a_trimaps_levels_are_picked_beside_a_picture_of_it(visit):
    trimap, scores = np.repeat(np.uint8([1, 3, 2]), 256).reshape(24, 32), MAPS["leaf0"]
    app = visit(EMPTY)
    app.upload(("trimap.png", png(trimap)), ("pred.png", png(scores)))
    expect(app.main.get_by_role("img", name="trimap.png")).to_be_visible()
    app.main.get_by_role("radiogroup", name="Level 3").get_by_text("Object").click()
    send(app)
    app.expect_counts(count_by_hand(trimap != 2, scores, 128))


def test_a_cell_shows_the_pictures_of_its_cases_the_most_confident_first(visit):
    pictures = {f"p{n}": np.full((8, 8), 40 * n, np.uint8) for n in range(6)}
    cases = zip(pictures, (0, 0, 1, 0, 1, 0), (0.6, 0.2, 0.8, 0.9, 0.1, 0.7), strict=True)
    table = "file,y_true,y_score\n" + "".join(f"{n}.png,{y},{s}\n" for n, y, s in cases)
    app = visit(EMPTY)
    app.upload(("cases.csv", table), ("pictures.zip", zipped(pictures)))
    app.page.locator("[data-cell=fp]").click()
    expect(app.dialog.locator("img")).to_have_count(3)
    app.settle()  # A second run would draw the dialog anew.
    sources = app.dialog.locator("img").evaluate_all("all => all.map(each => each.src)")
    shown = [Image.open(io.BytesIO(base64.b64decode(each.split(",")[1]))) for each in sources]
    assert [each.convert("L").getpixel((0, 0)) for each in shown] == [120, 200, 0]
    expect(app.dialog.locator("figcaption").first).to_have_text(
        "p3.png Actual: 0 Predicted: 1 Score: 0.9"
    )
    app.unfold("Save as a figure")
    app.choose("Format", "SVG")
    saved = app.download(app.dialog.locator(".st-key-draw-pictures button"))
    assert saved.count(b"<image") == 3


def test_a_reports_sentence_on_dice_follows_the_drag(visit, tmp_path):
    for name, arrays in (("unet", MAPS), ("masks", MASKS)):
        (tmp_path / f"{name}.zip").write_bytes(zipped(arrays))
    found = roclab.evaluate(tmp_path / "unet.zip", truth_from=tmp_path / "masks.zip", language="en")
    found.save(tmp_path / "report.html")
    app = visit(tmp_path / "report.html")
    for _ in app.drag(app.slider, [0.3, 0.7]):
        dice = f1_score(pooled(MASKS), pooled(MAPS) >= app.threshold)
        expect(app.page.get_by_text("Dice is")).to_contain_text(f"Dice is {dice:.3f} pooled")

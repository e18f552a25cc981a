"""Maps and masks as networks and data sets give them."""

import json
import re

import numpy as np
import pytest
from PIL import Image
from scipy.special import expit
from sklearn.metrics import f1_score, roc_auc_score

import roclab
from roclab.reading.segmentation import scores

RANDOM = np.random.default_rng(0)
MASKS = np.kron(RANDOM.random((3, 8, 8)) < 0.25, np.ones((8, 8), np.uint8))
LOGITS = RANDOM.normal(4 * MASKS - 2.0)
GREY = (255 * expit(LOGITS)).round().astype(np.uint8)
FOUND = (GREY >= 128).astype(np.uint8)
HOT = expit(LOGITS)
HOT[1, 0, 0] = 1e6


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("maps", "masks"):
        (tmp_path / name).mkdir()


def save(maps, masks):
    for folder, images in (("maps", maps), ("masks", masks)):
        for place, image in enumerate(images):
            if image.dtype == np.uint8:
                Image.fromarray(image).save(f"{folder}/{place}.png")
            else:
                np.save(f"{folder}/{place}.npy", image)


def evaluate(maps, masks=MASKS, **choices):
    """Give the model's figures, the warnings and the notes."""
    save(maps, masks)
    found = roclab.evaluate("maps", truth_from="masks", **{"language": "en", **choices}).to_dict()
    return found["models"][0], " ".join(found["warnings"]), " ".join(found["notes"])


def dice(masks, found):
    return pytest.approx(f1_score(masks.ravel() > 0, found.ravel() > 0))


CROWDED = {
    "near 0": expit(LOGITS - 14).astype(np.float32),
    "near 1": expit(LOGITS + 14),
    "sharp sigmoid": expit(40 * LOGITS).astype(np.float32),
    "hot pixel": HOT,
}


@pytest.mark.parametrize("kind", CROWDED)
def test_crowded_scores_give_scikit_learns_auc(kind):
    model, warnings, notes = evaluate(CROWDED[kind])
    assert model["auc"] == pytest.approx(roc_auc_score(MASKS.flat, CROWDED[kind].flat), abs=1e-4)
    assert "significant digits: 3" in notes and "Rounding" not in warnings
    assert model["threshold"] == 0.5 and ("1.npy" in warnings) == (kind == "hot pixel")


@pytest.mark.parametrize(("spread", "rows"), [(1e-5, scores.MOST_ROWS), (1e-2, 100)])
def test_ties_made_by_rounding_are_bounded_in_a_warning(monkeypatch, spread, rows):
    monkeypatch.setattr(scores, "MOST_ROWS", rows)
    maps = 0.55005 + spread * LOGITS
    model, warnings, _notes = evaluate(maps)
    bound = float(re.search(r"AUC by up to ([\d.]+),", warnings)[1])
    assert 0.001 < abs(model["auc"] - roc_auc_score(MASKS.flat, maps.flat)) <= bound


@pytest.mark.parametrize(
    ("maps", "threshold"),
    [(GREY.astype(kind), 128) for kind in (np.int64, np.float32)] + [(GREY / 2.55, 50)],
)
def test_the_scale_comes_from_the_range_if_the_type_has_none(maps, threshold):
    model, _warnings, notes = evaluate(maps)
    assert (model["threshold"], model["f1"]) == (threshold, dice(MASKS, maps >= threshold))
    assert f"taken to be {threshold}" in notes


def numbered(masks):
    """Number the blocks of each mask, as a data set of instances numbers its objects."""
    blocks = masks[:, ::8, ::8]
    numbers = blocks.reshape(len(masks), -1).cumsum(axis=1).reshape(blocks.shape) * blocks
    return np.kron(numbers, np.ones((8, 8))).astype(np.uint8)


VOID, NEARLY_WHITE = MASKS.copy(), 255 * MASKS
VOID[:, :8, :8] = 255
NEARLY_WHITE[:, :32] = 254 * MASKS[:, :32]
ONE_OBJECT = {
    "instances": (numbered(MASKS), MASKS, "every level but 0"),
    "254 beside 255": (NEARLY_WHITE, MASKS, "every level but 0"),
    "void": (VOID, VOID, "Pascal VOC"),
    "1 and 2": (MASKS + 1, MASKS, "2 was taken as the object"),
    "1 here and 255 there": (MASKS * np.uint8([1, 255, 1])[:, None, None], MASKS, "^$"),
}


@pytest.mark.parametrize("maps", [GREY, 255 * FOUND], ids=["scores", "objects"])
@pytest.mark.parametrize("kind", ONE_OBJECT)
def test_masks_of_one_object_give_its_dice_and_say_how_they_were_read(kind, maps):
    masks, is_object, cause = ONE_OBJECT[kind]
    model, warnings, _notes = evaluate(maps, masks)
    assert model["f1"] == dice(is_object, FOUND) and re.search(cause, warnings)


@pytest.mark.parametrize(
    ("maps", "masks", "cause"),
    [
        (numbered(MASKS)[::-1], numbered(MASKS), "If the levels number the objects"),
        (NEARLY_WHITE, NEARLY_WHITE, "254 and 255 were taken as two classes"),
        (2 * MASKS + (GREY > 250), np.where(GREY < 9, 255, 2 * MASKS + (GREY > 250)), "Pascal"),
    ],
)
def test_levels_that_may_not_be_classes_are_named(maps, masks, cause):
    assert cause in evaluate(maps, masks.astype(np.uint8))[1]


def test_the_numbers_of_many_objects_are_not_taken_as_scores():
    dots = np.kron(np.arange(1, 101).reshape(1, 10, 10), np.pad(np.ones((5, 5), int), 1))
    with pytest.raises(roclab.InputError, match="each object a number"):
        evaluate(dots, dots)


def test_the_map_with_a_stray_level_is_the_one_named():
    masks = MASKS + (GREY > 250)
    maps = masks.copy()
    maps[2, 0, 0] = 7
    with pytest.raises(roclab.InputError, match=r'"2.png" has levels that no mask has: 7'):
        evaluate(maps, masks)
    with pytest.raises(roclab.InputError, match=r'"1.png" is a JPEG or has too many levels'):
        evaluate([masks[0], GREY[1], masks[2]], masks)


@pytest.mark.parametrize("maps", [GREY, 255 * FOUND], ids=["scores", "objects"])
def test_inverted_masks_get_a_hint_and_can_be_inverted(command, maps):
    assert "inverted" in evaluate(maps, 1 - MASKS)[1]
    words = ["evaluate", "maps", "--truth-from", "masks"]
    assert "--invert-mask" in command.run(*words).output
    printed = json.loads(command.run(*words, "--invert-mask", "--format", "json").stdout)
    model, warnings, _notes = evaluate(maps, 1 - MASKS, invert_mask=True)
    assert (model["f1"], warnings) == (dice(MASKS, FOUND), "") and printed["models"] == [model]


def test_lower_inverts_maps_of_objects():
    assert evaluate(255 - 255 * FOUND, lower=True)[0]["f1"] == dice(MASKS, FOUND)


def test_the_background_is_not_the_class_of_a_score():
    with pytest.raises(roclab.InputError, match="invert both"):
        evaluate(GREY, positive="background")
    assert evaluate(FOUND, positive="background")[0]["f1"] == dice(1 - MASKS, 1 - FOUND)


def test_equal_pooled_and_mean_values_are_not_said_to_differ(command):
    for maps, differ in ((MASKS, False), (MASKS * np.uint8([1, 0, 1])[:, None, None], True)):
        save(maps, MASKS)
        text = " ".join(command.run("evaluate", "maps", "--truth-from", "masks").stdout.split())
        assert ("They differ" in text) == differ


def test_our_two_classes_are_translated_except_in_the_json(command):
    save(GREY, MASKS)
    words = ["evaluate", "maps", "--truth-from", "masks", "--language", "es"]
    text = command.run(*words).stdout
    assert "fondo" in text and not re.search(r"\b(object|background|columna)\b", text)
    assert json.loads(command.run(*words, "--format", "json").stdout)["positive"] == "object"

"""What the explorer paints, read back from the screen's pixels."""

import io

import numpy as np
import pytest
from PIL import Image, ImageColor

from roclab.presentation.figures.style import OUTCOME_COLOURS
from tests.browser.dashboard import EMPTY

COLOURS = {key: np.array(ImageColor.getrgb(colour)) for key, colour in OUTCOME_COLOURS.items()}
# Both classes are spread evenly, so their bars fill the panel from side to side.
EVEN = ("even.csv", "y_true,y_score\n" + "".join(f"{n % 2},{n / 4000}\n" for n in range(4000)))


def pixels(page, box):
    return np.array(Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB"), dtype=int)


@pytest.mark.parametrize("scale", [1, 1.25])
def test_the_bars_change_colour_at_theta_and_stand_still(visit, scale):
    app = visit(EMPTY) if scale == 1 else visit(EMPTY, device_scale_factor=scale)
    app.upload(EVEN)
    app.expect_counts({"tp": 1000})
    scores = app.page.locator(".scores")
    frame, outlines = scores.bounding_box(), []
    for share in app.drag(scores, [0.2, 0.8, 0.45]):
        seen = pixels(app.page, frame)
        height, width, _ = seen.shape
        for level, below, above in ((0.4, "tn", "fp"), (0.6, "fn", "tp")):
            row = seen[int(level * height)]
            left, right = ((row == COLOURS[key]).all(axis=1) for key in (below, above))
            assert np.flatnonzero(left).max() / width == pytest.approx(share, abs=0.025)
            assert np.flatnonzero(right).min() / width == pytest.approx(share, abs=0.025)
            # An edge may be blended a little, so a bar is what is nearly of its colour.
            near = (np.abs(row - np.array(COLOURS[key])).max(axis=1) < 40 for key in (below, above))
            outlines.append(np.logical_or(*near))
    # Only the line, where it was and where it is, hides a bar.
    assert (outlines[0] != outlines[2]).sum() <= 10 * scale


def test_a_cell_is_shaded_by_its_share_of_the_actual_class(visit):
    app = visit(EMPTY)
    for rows, shares in (
        ("1,.9 1,.8 1,.7 1,.2 0,.1 0,.3", {"tp": 3 / 4, "fn": 1 / 4, "fp": 0, "tn": 1}),
        ("0,.9 0,.1", {"tp": 0, "fn": 0, "fp": 1 / 2, "tn": 1 / 2}),
    ):
        app.upload((f"{len(rows)}.csv", "\n".join(["y_true,y_score", *rows.split()])))
        for key, share in shares.items():
            cell = pixels(app.page, app.page.locator(f".cell.{key}").bounding_box())
            on_white = 255 + (0.05 + 0.38 * share) * (COLOURS[key] - 255)
            assert np.median(cell, axis=(0, 1)) == pytest.approx(on_white, abs=3), (rows, key)


def test_tied_scores_change_colour_all_at_once(visit):
    app = visit(EMPTY)
    app.upload(("tied.csv", "y_true,y_score\n" + "0,0.5\n1,0.5\n" * 50))
    for typed, shown in (("0.5", {"tp", "fp"}), ("0.501", {"fn", "tn"})):
        app.type_threshold(typed)
        app.expect_counts(dict.fromkeys(shown, 50))
        app.settle()
        seen = pixels(app.page, app.page.locator(".scores").bounding_box())
        middle = seen[len(seen) // 3 : -len(seen) // 3]
        assert {key for key in COLOURS if (middle == COLOURS[key]).all(axis=2).any()} == shown


def test_the_handle_stays_above_the_labels(visit):
    app = visit("?example=rare-defects")
    for theta in ("0.05", "0.95"):
        app.type_threshold(theta)
        app.settle()
        assert app.page.locator(".line b").evaluate("""handle => {
            const {left, top, width} = handle.getBoundingClientRect();
            return document.elementFromPoint(left + width / 2, top + 2) === handle;
        }"""), theta


def test_the_line_between_the_classes_shows_at_any_height(visit):
    app = visit(device_scale_factor=1.25, color_scheme="light")
    for height in range(686, 692):
        app.page.set_viewport_size({"width": 1366, "height": height})
        seen = pixels(app.page, app.page.locator(".scores").bounding_box())
        assert (seen.max(axis=2) < 130).mean(axis=1).max() > 0.95, height


def test_the_rates_stay_in_their_cards_on_a_small_projector(visit):
    app = visit("?lang=es", size=(1024, 768))
    spilled = app.page.locator(".rate .value").evaluate_all(
        "values => values.map(value => value.scrollWidth - value.clientWidth)"
    )
    assert spilled == [0] * 5

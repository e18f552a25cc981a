"""MATLAB's and NumPy's files, dropped on the page."""

import numpy as np
import pytest

from tests.by_hand import count_by_hand
from tests.reading.test_array_files import MAPS, MASKS, SCORE, Y, written
from tests.views.pages import add, add_together, counts, opened, press


@pytest.mark.parametrize("ending", ["mat", "npz"])
def test_a_file_of_named_arrays_is_a_table(ending):
    app = opened()
    add(app, f"results.{ending}", written(ending, {"y_true": Y, "y_score": SCORE}))
    assert counts(app) == count_by_hand(Y == 1, SCORE, 0.5)


def test_two_npy_files_are_scores_and_their_truth():
    app = opened()
    add_together(app, {"y_prob.npy": written("npy", SCORE), "y_test.npy": written("npy", Y)})
    assert counts(app) == count_by_hand(Y == 1, SCORE, 0.5)


def test_the_stacks_of_one_mat_file_are_maps_and_masks():
    app = opened()
    stacks = {"unet": np.moveaxis(MAPS, 0, -1), "masks": np.moveaxis(MASKS, 0, -1)}
    add(app, "results.mat", written("mat", stacks))
    press(app, "Continue")
    assert counts(app) == count_by_hand(MASKS.ravel(), MAPS.ravel(), 0.5)


def test_the_images_of_a_workspace_each_get_a_role():
    app = opened()
    add(app, "work.mat", written("mat", {"P": MAPS[0], "BW": MAPS[0] > 0.5, "GT": MASKS[0]}))
    box = app.main.selectbox[1]
    box.select_index(box.options.index("Not used"))
    press(app, "Continue")
    assert counts(app) == count_by_hand(MASKS[0].ravel(), MAPS[0].ravel(), 0.5)


def test_the_other_set_of_cases_is_a_click_away():
    app = opened()
    arrays = {"y_val": Y[:20], "prob_val": SCORE[:20], "y_test": Y[20:], "prob_test": SCORE[20:]}
    add(app, "results.npz", written("npz", arrays))
    press(app, "Continue")
    assert counts(app) == count_by_hand(Y[20:] == 1, SCORE[20:], 0.5)
    assert not app.main.segmented_control[-1].set_value("y_val").run().exception
    assert counts(app) == count_by_hand(Y[:20] == 1, SCORE[:20], 0.5)

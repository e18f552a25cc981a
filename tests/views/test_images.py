"""Sets of images, and the roles that they are given."""

import numpy as np

from tests.by_hand import count_by_hand
from tests.leaves import MAPS, MASKS, zipped
from tests.views.pages import add_together, counts, explorer_markup, opened, press


def test_a_zip_laid_out_as_drive_is_counted_within_its_field_of_view():
    mask, scores, field = MASKS["leaf1"], MAPS["leaf1"], np.tri(24, 32, dtype=bool)
    photograph = np.random.default_rng(0).integers(0, 256, (24, 32, 3), dtype=np.uint8)
    drive = {}
    for split, n in (("test", "01"), ("test", "02"), ("training", "21"), ("training", "22")):
        drive[f"DRIVE/{split}/images/{n}_{split}"] = photograph
        drive[f"DRIVE/{split}/1st_manual/{n}_manual1"] = mask
        drive[f"DRIVE/{split}/mask/{n}_{split}_mask"] = field
    app = opened()
    add_together(
        app, {"DRIVE.zip": zipped(drive), "unet.zip": zipped({"01": scores, "02": scores})}
    )
    assert len(app.main.selectbox) == 7
    press(app, "Continue")
    inside = count_by_hand(mask[field], scores[field], 128)
    assert counts(app) == {key: 2 * count for key, count in inside.items()}
    assert len(explorer_markup(app).select(".layers img")) == 2
    press(app, "How the file was read")
    box = app.main.selectbox[2]
    box.select_index(box.options.index("Not used"))
    press(app, "Apply")
    assert counts(app) == {key: 2 * n for key, n in count_by_hand(mask, scores, 128).items()}

from pathlib import PurePosixPath

import pytest

from roclab.reading.bundles import Bundle, Member
from roclab.reading.image_sets import sets_in


def folder(name, *paths):
    return Bundle(name, tuple(Member(PurePosixPath(path), bytes) for path in paths))


def loose(*names):
    return [Bundle("", folder("", name).members, is_a_lone_file=True) for name in names]


@pytest.mark.parametrize(
    ("uploads", "wanted"),
    [
        (
            [folder("pred_masks", "img_1.png"), folder("Máscaras", "img_1.png")],
            [("maps", "img_1.png"), ("masks", "img_1.png")],
        ),
        (
            [folder("unet", "img_1.png"), folder("a", "1_gt.png"), folder("b", "images/1.jpg")],
            [("maps", "img_1.png"), ("masks", "1_gt.png"), ("photographs", "images/1.jpg")],
        ),
        (
            [folder("predictions", "gt/1.png", "a/1.png", "a/2.png", "b/1.png", "b/2.png")],
            [("masks", "gt/1.png"), ("maps", "a/1.png a/2.png"), ("maps", "b/1.png b/2.png")],
        ),
        (
            [folder("cases", "1/mask.png", "1/pred.png", "2/mask.png", "2/pred.png")],
            [("masks", "1/mask.png 2/mask.png"), ("maps", "1/pred.png 2/pred.png")],
        ),
        (
            loose("1.png", "1_mask.png", "2.png", "2_mask.png"),
            [("maps", "1.png 2.png"), ("masks", "1_mask.png 2_mask.png")],
        ),
        (loose("x.png", "y.png"), [("maps", "x.png"), ("maps", "y.png")]),
    ],
)
def test_names_say_which_images_are_the_masks(uploads, wanted):
    assert [
        (each.likely, " ".join(str(member.path) for member in each.bundle.members))
        for each in sets_in(uploads)
    ] == wanted

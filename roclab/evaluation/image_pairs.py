"""Two segmenters are paired by image, since images are independent cases and pixels are not."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roclab.evaluation.assessment import Assessment
from roclab.evaluation.groups import Groups
from roclab.language import Message, Verbatim
from roclab.language.notes import Note
from roclab.predictions import Integers


class SameImages:
    """Says that two segmenters were judged against the same masks."""


def pair_images(a: Assessment, b: Assessment) -> SameImages | Note:
    """Give the reason, if they cannot be paired."""
    if not (a.by_image and b.by_image):
        return Note("the cases of only one of them are pixels")
    if a.by_image.grouping.names != b.by_image.grouping.names:
        return Note("they do not have the same images")
    has_same_classes = a.predictions.classes == b.predictions.classes
    if not has_same_classes or not np.array_equal(_class_sizes(a), _class_sizes(b)):
        return Note("they do not have the same masks")
    if a.positive != b.positive:
        return Note("they do not have the same positive class")
    return SameImages()


def _class_sizes(assessment: Assessment) -> Integers:
    """Count the pixels of each class in each mask."""
    assert assessment.by_image
    file = assessment.predictions
    cells = assessment.by_image.grouping.codes.astype(np.intp) * len(file.classes) + file.actual
    return np.bincount(cells, file.frequency)


@dataclass(frozen=True)
class SignedRanks:
    """Wilcoxon's test of a `rate`, over the `images` in which both segmenters have it.

    `difference` is the mean of A − B. `one_sided` names the images in which only one has the rate.
    """

    rate: str
    name: Message
    images: int
    a_better: int
    b_better: int
    difference: float
    statistic: float
    p: float
    favours_a: bool
    one_sided: tuple[str | None, ...]

    def cautions(self, significance: float) -> Iterator[Note]:
        if self.one_sided:
            yield Note(
                "The test leaves out {images}: the mask is empty, and only one of the two "
                "segmenters marks anything. That segmenter scores 0 on such an image, and the 0 "
                "counts in its mean.",
                images=self.one_sided,
            )
        # The least p is that of all differences having the same sign.
        differing = self.a_better + self.b_better
        if differing and 2 * 0.5**differing >= significance:
            yield Note(
                "Images in which the two differ: {count}. With so few, the test cannot reach "
                "p < {level}, however large the difference.",
                count=differing,
                level=Verbatim(f"{significance:g}"),
            )


def signed_ranks(a: Groups, b: Groups) -> SignedRanks:
    """Both list the same images. Equal images carry no sign, and SciPy drops them."""
    from scipy.stats import rankdata, wilcoxon

    first, second = (np.array([image.share(a.rate) for image in side.each]) for side in (a, b))
    differences = (first - second)[~np.isnan(first - second)]
    signed = differences[differences != 0]
    statistic, p = (0.0, 1.0) if len(differences) else (math.nan, math.nan)
    if len(signed):
        statistic, p = wilcoxon(differences)
    one_sided = np.flatnonzero(np.isnan(first) != np.isnan(second))
    return SignedRanks(
        rate=a.rate,
        name=a.term.name,
        images=len(differences),
        a_better=int(np.count_nonzero(signed > 0)),
        b_better=int(np.count_nonzero(signed < 0)),
        difference=float(differences.mean()) if len(differences) else math.nan,
        statistic=float(statistic),
        p=float(p),
        favours_a=bool(np.sign(signed) @ rankdata(np.abs(signed)) > 0),
        one_sided=tuple(a.each[at].name for at in one_sided),
    )

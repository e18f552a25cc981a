"""One sentence on the largest gap between groups, and whether chance could explain it."""

import math

import numpy as np

from roclab.evaluation.comparison import SIGNIFICANCE
from roclab.evaluation.groups import FEWEST_CASES, NO_VALUE, Group, Groups
from roclab.language import Message, Verbatim, numerals
from roclab.language.notes import Note

_MOST_EXACT = 10**6  # Past this many cases, the chi-squared test stands in for Fisher's.


def largest_gap(groups: Groups) -> Note:
    rate, name = groups.rate, groups.term.name
    ranked = [group for group in groups.worst_first if not group.is_small(rate)]
    if not groups.overall.has_intervals:
        return _between_images(ranked, rate, name)
    if len(ranked) < 2:
        return Note(
            "{rate}: no gap can be judged, since it takes two groups in which this rate rests on "
            "{fewest} cases or more.",
            rate=name,
            fewest=FEWEST_CASES,
        )
    worst, best = ranked[0], ranked[-1]
    if worst.share(rate) == best.share(rate):
        return Note(
            "{rate} is {value} in all {count} groups that are large enough to compare.",
            rate=name,
            value=worst.share(rate),
            count=len(ranked),
        )
    # The gap was picked as the largest of all pairs, so each of them counts (Bonferroni).
    p = min(1.0, _p_of_gap(worst, best, rate) * math.comb(len(ranked), 2))
    figures = {"count": len(ranked), "p": Verbatim(numerals.p_value(p))}
    if p < SIGNIFICANCE:
        chance = Message("more than chance would explain among {count} groups ({p})", **figures)
    else:
        chance = Message("a gap that chance could explain among {count} groups ({p})", **figures)
    return Note(
        "{rate} is worst in {worst}, at {low}, and best in {best}, at {high}: {chance}.",
        rate=name,
        worst=worst.name or NO_VALUE,
        low=worst.share(rate),
        best=best.name or NO_VALUE,
        high=best.share(rate),
        chance=chance,
    )


def _between_images(ranked: list[Group], rate: str, name: Message) -> Note:
    """No test is given, since it would take each pixel for a case of its own."""
    if len(ranked) < 2:
        return Note("{rate}: a gap takes two images in which this rate is defined.", rate=name)
    worst, best = ranked[0], ranked[-1]
    if worst.share(rate) == best.share(rate):
        return Note(
            "{rate} is {value} in all {count} images in which it is defined.",
            rate=name,
            value=worst.share(rate),
            count=len(ranked),
        )
    return Note(
        "{rate} is worst in {worst}, at {low}, and best in {best}, at {high}.",
        rate=name,
        worst=worst.name,
        low=worst.share(rate),
        best=best.name,
        high=best.share(rate),
    )


def _p_of_gap(a: Group, b: Group, rate: str) -> float:
    from scipy.stats import chi2_contingency, fisher_exact

    shares = (a.proportions[rate], b.proportions[rate])
    table = np.array([[part, whole - part] for part, whole in shares])
    if table.sum() <= _MOST_EXACT:
        return float(fisher_exact(table).pvalue)
    return float(chi2_contingency(table.astype(np.float64)).pvalue)


def on_groups(groups: Groups) -> list[Note]:
    """Say how the groups were made and ranked, where that is not plain."""
    found, grouping = [], groups.split.grouping
    if grouping.is_banded:
        found.append(
            Note(
                "Column {column} was cut into bands that hold about as many cases each.",
                column=grouping.column,
            )
        )
    small = [group.name or NO_VALUE for group in groups.each if group.is_small(groups.rate)]
    if small and not groups.overall.has_intervals:
        found.append(
            Note(
                "{rate} is undefined in {images}. Such images are listed last, and left out of "
                "the mean and the largest gap.",
                rate=groups.term.name,
                images=small,
            )
        )
    elif small:
        found.append(
            Note(
                "{rate} rests on fewer than {fewest} cases in {groups}. Such small groups are "
                "listed last, and left out of the largest gap.",
                rate=groups.term.name,
                fewest=FEWEST_CASES,
                groups=small,
            )
        )
    return found

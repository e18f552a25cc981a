"""Whether groups differ in a rate by more than chance, allowing for all that was looked at."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roclab.evaluation.comparison import SIGNIFICANCE
from roclab.evaluation.groups import Group, Groups
from roclab.predictions import Floats, Integers

_MOST_EXACT = 10**6  # Past this many cases, the chi-squared test stands in for Fisher's.
_MOST_TESTED = 10  # Fisher's test takes a millisecond, and 1,000 groups are half a million pairs.
_LEAST_G = 3.84  # Below this, p is over 0.05 even before it is corrected.


@dataclass(frozen=True)
class Difference:
    """A group against another, or against all other cases if `other` is None. `p` is corrected."""

    group: Group
    other: Group | None
    other_share: float
    p: float

    @property
    def is_beyond_chance(self) -> bool:
        return self.p < SIGNIFICANCE


@dataclass(frozen=True, eq=False)
class GroupTests:
    """Two families of tests: each pair of groups that are not small, and each against the rest.

    Pairs miss one odd group among many modest ones, and leave out the small. The families share
    the 5% equally, and within each Bonferroni's correction counts every test. It also counts
    the rates, where this is not the first that was looked at.
    """

    groups: Groups
    rates_looked_at: int = 1

    @cached_property
    def defined(self) -> list[Group]:
        """The groups in which the rate has a value, the worst first."""
        return [g for g in self.groups.worst_first if g.proportions[self.groups.rate][1]]

    def between(self, worse: Group, better: Group) -> Difference:
        p = _p_value(self._counts([worse, better])) * math.comb(len(self.groups.ranked), 2)
        return Difference(worse, better, better.share(self.groups.rate), self._shared(p))

    def against_the_rest(self, group: Group) -> Difference:
        (inside,) = self._counts([group])
        rest = self._all_cases - inside
        p = _p_value(np.array([inside, rest])) * len(self._singled_out)
        return Difference(group, None, float(rest[0] / rest.sum()), self._shared(p))

    def clearest(self, besides: Group | None = None) -> Difference | None:
        """Find a pair that differs beyond chance or, failing that, a group `besides` this one."""
        ranked = self.groups.ranked
        counts, (worse, better) = self._counts(ranked), np.triu_indices(len(ranked), 1)
        likeliest = _likeliest(counts[worse], counts[better])
        pairs = [self.between(ranked[worse[at]], ranked[better[at]]) for at in likeliest]
        single = [group for group in self._singled_out if group is not besides]
        counts = self._counts(single)
        likeliest = _likeliest(counts, self._all_cases - counts)
        for family in (pairs, [self.against_the_rest(single[at]) for at in likeliest]):
            if found := [each for each in family if each.is_beyond_chance]:
                return min(found, key=lambda each: each.p)
        return None

    @cached_property
    def _singled_out(self) -> list[Group]:
        """Of two groups, each is the other's rest, so there is one test in all."""
        if len(self.defined) > 2:
            return self.defined
        return self.defined[1:] if len(self.groups.ranked) < 2 else []

    @cached_property
    def _all_cases(self) -> Integers:
        return np.asarray(self._counts(self.defined).sum(axis=0))

    def _shared(self, p: float) -> float:
        families = (len(self.groups.ranked) > 1) + bool(self._singled_out)
        return min(1.0, p * families * self.rates_looked_at)

    def _counts(self, groups: list[Group]) -> Integers:
        """A row for each group: the cases that count towards the rate, and those that do not."""
        shares = (group.proportions[self.groups.rate] for group in groups)
        return np.array([(part, whole - part) for part, whole in shares], np.int64).reshape(-1, 2)


def _likeliest(a: Integers, b: Integers) -> Integers:
    """Give the rows in which two sides differ most surely, by the G statistic.

    To test only these can miss a borderline difference, but cannot make one up.
    """
    g = 2 * (_log_likelihood(a) + _log_likelihood(b) - _log_likelihood(a + b))
    # Equal tables would fill the list with one test.
    values, rows = np.unique(g, return_index=True)
    return rows[values > _LEAST_G][::-1][:_MOST_TESTED]


def _log_likelihood(counts: Integers) -> Floats:
    from scipy.special import xlogy

    hits, misses = counts.T
    whole = hits + misses
    return np.asarray(xlogy(hits, hits / whole) + xlogy(misses, misses / whole))


def _p_value(table: Integers) -> float:
    from scipy.stats import chi2_contingency, fisher_exact

    if not table.sum(axis=0).all():
        return 1.0
    if table.sum() <= _MOST_EXACT:
        return float(fisher_exact(table).pvalue)
    return float(chi2_contingency(table.astype(np.float64)).pvalue)

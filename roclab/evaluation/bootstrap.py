"""Seeded bootstrap intervals for what has no formula: F1, MCC, a rule's θ and the ROC curve."""

import math
from dataclasses import astuple, dataclass
from functools import cached_property, partial

import numpy as np

import metrics
from roclab.evaluation.intervals import if_defined
from roclab.evaluation.resampling import SEED, RuleResampler
from roclab.evaluation.result import Result
from roclab.evaluation.rules import Rule, pick
from roclab.language import Message, numerals
from roclab.language.refusal import Refusal
from roclab.predictions import Floats

REPLICATES = 2000


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """`rule` is the one that set θ, if any did. Each part is worked out when first asked for."""

    result: Result
    rule: Rule | None = None

    def __post_init__(self) -> None:
        if not self.result.assessment.has_intervals:
            message = Message(
                "The bootstrap needs counts of independent cases, which pixels, labels, repeats "
                "and sums of weights are not."
            )
            raise Refusal(message)
        if self.result.counts is None:
            message = Message("The bootstrap's intervals belong to one class: choose one.")
            raise Refusal(message, "positive")

    @cached_property
    def band(self) -> metrics.RocBand | None:
        curve = self.result.assessment.roc_curve
        return metrics.roc_band(curve, replicates=REPLICATES, seed=SEED) if curve else None

    @cached_property
    def rates(self) -> dict[str, tuple[float, float]]:
        """F1 and MCC, with θ held. To draw the cases again is to draw the four counts again."""
        counts = self.result.counts
        assert counts
        shares = np.array(astuple(counts)) / counts.total
        drawn = np.random.default_rng(SEED).multinomial(counts.total, shares, REPLICATES)
        return {
            key: _percentile_interval(getattr(metrics.Counts(*drawn.T), key))
            for key in ("f1", "mcc")
        }

    @cached_property
    def threshold(self) -> tuple[float, float] | None:
        """Where the rule puts θ when each class's cases are drawn again."""
        curve, rule = self.result.assessment.curve, self.rule
        if curve is None or rule is None or rule.kind == "own":
            return None
        return _percentile_interval(
            RuleResampler(curve, partial(pick, rule=rule)).draw(REPLICATES)[0]
        )

    def readable_threshold(self, shown: float) -> tuple[float, float] | None:
        """Round that interval outwards. Widen it to `shown` if an end gives the same counts."""
        curve = self.result.assessment.curve
        if self.threshold is None or curve is None:
            return None
        low, high = self.threshold
        if self.result.counts in (curve.at(low), curve.at(high)):
            low, high = min(low, shown), max(high, shown)
        return numerals.round_outwards(low, high)

    def to_dict(self) -> dict[str, object]:
        intervals = {key: if_defined(ends) for key, ends in self.rates.items()}
        return {"replicates": REPLICATES, **intervals, "threshold": self.threshold}


def _percentile_interval(values: Floats) -> tuple[float, float]:
    """Give the middle 95% of the defined values.

    The ends are not interpolated, since θ may be ∞.
    """
    values = np.sort(values[~np.isnan(values)])
    if not len(values):
        return math.nan, math.nan
    tail = len(values) // 40
    return float(values[tail]), float(values[-1 - tail])

"""Conditions such as tpr>=0.7 on the numbers of the JSON, and who falls short of them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from roclab.evaluation.groups import NO_VALUE
from roclab.language import Message, Verbatim, exact
from roclab.language.glossary import RATES
from roclab.language.quantities import THRESHOLD
from roclab.language.refusal import Refusal
from roclab.language.remedies import flag

Json: TypeAlias = dict[str, Any]

_CONDITION = re.compile(r"\s*(\w.*?)\s*(>=|<=|≥|≤)(.+)")
_INFINITE = {"Infinity": math.inf, "-Infinity": -math.inf}
_ASKED_FOR_WITH = {
    "calibration": flag("calibration", True),
    "bootstrap": flag("bootstrap", True),
    "partial_auc": flag("partial_auc"),
    "groups": flag("by"),
    "across_groups": flag("by"),
}
_ABOUT_GROUPS = ("groups", "across_groups")
_SHARES = {
    *RATES,
    *("iou", "kappa", "weighted_f1", "macro_f1", "macro_iou", "average_precision", "partial_auc"),
    *("auc", "auc_interval", "auc_macro", "auc_weighted", "auc_hand_till", "brier", "ece"),
}
_ABSENT = object()
_MOST_MISSES_LISTED = 20
# A rate that is exactly at its bound may be a few doubles off, having been added up in floats.
_ROUNDING = 1e-14


@dataclass(frozen=True)
class Condition:
    """`text` is as it was typed, and `key` has dots between its nested parts."""

    text: str
    key: str
    bound: float
    is_floor: bool

    @classmethod
    def of(cls, text: str) -> Self:
        """Read a condition.

        >>> Condition.of("counts.fn <= 3")
        Condition(text='counts.fn <= 3', key='counts.fn', bound=3.0, is_floor=False)
        """
        found = _CONDITION.fullmatch(text)
        if not found:
            message = Message(
                '{flag} takes KEY>=NUMBER or KEY<=NUMBER in quotes, such as "tpr>=0.7", not '
                "{value}.",
                flag=flag("require"),
                value=text,
            )
            raise Refusal(message)
        key, sign, number = found.groups()
        try:
            bound = THRESHOLD.read(number.strip(), key + sign)
        except Refusal as refusal:
            message = Message("{file}: {text}", file=flag("require"), text=refusal.message)
            raise Refusal(message) from None
        if bound > 1 and _SHARES.intersection(key.lower().split(".")):
            message = Message(
                "{key} is never over 1, so {condition} checks nothing. For a percentage, add %.",
                key=Verbatim(key),
                condition=text,
            )
            raise Refusal(message)
        return cls(text, key, bound, is_floor=sign in (">=", "≥"))

    def holds_for(self, value: float | None) -> bool:
        if value is None:
            return False
        if isinstance(value, float) and math.isclose(value, self.bound, rel_tol=_ROUNDING):
            return True
        return value >= self.bound if self.is_floor else value <= self.bound


@dataclass(frozen=True)
class Miss:
    """A model, or one of its groups, with the value that falls short. None is undefined."""

    model: str
    value: float | None
    is_of_a_group: bool = False
    group: str | None = None


@dataclass(frozen=True)
class Requirement:
    condition: Condition
    misses: tuple[Miss, ...]
    lacks_a_positive_class: bool = False

    @property
    def met(self) -> bool:
        return not self.misses

    def in_json_terms(self) -> Json:
        return {"condition": self.condition.text, "met": self.met}

    def sentences(self) -> list[Message]:
        """Say that it is met, or who misses it and by how much, the furthest first."""
        condition = self.condition
        if self.met:
            return [Message("Requirement {condition} is met.", condition=condition.text)]
        misses = sorted(self.misses, key=self._gap, reverse=True)
        sentences = [self._sentence(miss) for miss in misses[:_MOST_MISSES_LISTED]]
        if unlisted := len(misses) - len(sentences):
            message = Message(
                "Requirement {condition} fails for {count} more.",
                condition=condition.text,
                count=unlisted,
            )
            sentences.append(message)
        if self.lacks_a_positive_class:
            message = Message(
                "With many classes, name one with {flag}, or require a key such as macro_f1 or "
                "averages.macro.tpr.",
                flag=flag("positive"),
            )
            sentences.append(message)
        return sentences

    def _gap(self, miss: Miss) -> float:
        return math.inf if miss.value is None else abs(miss.value - self.condition.bound)

    def _sentence(self, miss: Miss) -> Message:
        key, who = Verbatim(self.condition.key), Message("model {name}", name=miss.model)
        if miss.is_of_a_group:
            group = NO_VALUE if miss.group is None else miss.group
            who = Message("group {name} of {model}", name=group, model=who)
        if miss.value is None:
            how = Message("{key} is undefined", key=key)
        else:
            gap = self._gap(miss)
            shown = {"value": _shown(miss.value, gap), "gap": _shown(gap, gap)}
            if self.condition.is_floor:
                how = Message("{key} is {value}, which is {gap} too low", key=key, **shown)
            else:
                how = Message("{key} is {value}, which is {gap} too high", key=key, **shown)
        return Message(
            "Requirement {condition} fails for {who}: {how}.",
            condition=self.condition.text,
            who=who,
            how=how,
        )


def check(condition: Condition, models: Sequence[Json], *, in_groups: bool) -> Requirement:
    """Hold each of the JSON's `models` to a condition and, with `in_groups`, each of its groups."""
    first = condition.key.partition(".")[0].lower()
    if first in _ASKED_FOR_WITH and all(model[first] is None for model in models):
        message = Message(
            "The condition {condition} needs {flag}.",
            condition=condition.text,
            flag=_ASKED_FOR_WITH[first],
        )
        raise Refusal(message)
    found = []
    for model in models:
        found.append(Miss(model["name"], _number(model, condition.key)))
        for group in model["groups"] if in_groups and first not in _ABOUT_GROUPS else ():
            value = _number(group, condition.key, is_a_group=True)
            found.append(Miss(model["name"], value, is_of_a_group=True, group=group["name"]))
    misses = tuple(miss for miss in found if not condition.holds_for(miss.value))
    is_unset = any(model["positive"] is None and model.get(first, 0) is None for model in models)
    return Requirement(condition, misses, lacks_a_positive_class=is_unset)


def _number(whole: Json, key: str, *, is_a_group: bool = False) -> float | None:
    value: Any = whole
    offered: Iterator[str] = iter(())
    parts = key.split(".")
    for depth, part in enumerate(parts):
        if value is None:
            return None
        if inside := _inside(value):
            offered = _numbers_in(value, parts[:depth])
        value = inside.get(part, inside.get(part.lower(), _ABSENT))
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, str) and value in _INFINITE:
        return _INFINITE[value]
    keys = ", ".join(_numbers_in(value, parts)) or ", ".join(offered)
    given = {"flag": flag("require"), "key": key, "keys": Verbatim(keys)}
    if is_a_group:
        message = Message(
            "{flag}: a group has no number {key}; check a model's without {by}. A group has: "
            "{keys}.",
            by=flag("by"),
            **given,
        )
        raise Refusal(message)
    raise Refusal(Message("{flag}: a model has no number {key}. It has: {keys}.", **given))


def _inside(value: Any) -> Json:
    """Classes and groups go by their names, and the items of any other list by their places."""
    if isinstance(value, list):
        return {
            str(item.get("class", item.get("name")) if isinstance(item, dict) else place): item
            for place, item in enumerate(value)
        }
    return value if isinstance(value, dict) else {}


def _numbers_in(value: Any, path: list[str]) -> Iterator[str]:
    """List the keys at one level that lead to a number. Of a list, two show the way."""
    items = list(_inside(value).items())
    for name, item in items[:2] if isinstance(value, list) else items:
        if isinstance(item, int | float):
            yield ".".join([*path, name])
        elif first := next(_numbers_in(item, [*path, name]), None):
            yield first


def _shown(number: float, gap: float) -> Verbatim:
    """Keep three decimals, or as many as a narrow miss needs to be seen."""
    decimals = max(3, 1 - math.floor(math.log10(gap))) if 0 < gap < 1 else 3
    return exact(round(float(number), decimals))

"""An example's selection in the address. These names are public: links that were saved use them."""

from collections.abc import Mapping
from contextlib import suppress

from roclab.evaluation import Rule
from roclab.evaluation.rules import DEMANDS, USUAL_PREVALENCE, is_rule_kind
from roclab.language.quantities import COST, RATE, SHARE, THRESHOLD, Quantity
from roclab.language.refusal import Refusal
from roclab.views.state.selection import NAME_SEPARATOR, Columns, Selection


def read_columns(query: Mapping[str, str]) -> Columns:
    def names(role: str) -> tuple[str, ...] | None:
        return tuple(filter(None, query[role].split(NAME_SEPARATOR))) if role in query else None

    return Columns(names("score"), names("predicted"))


def write_columns(columns: Columns) -> dict[str, str]:
    return {
        role: NAME_SEPARATOR.join(names)
        for role, names in vars(columns).items()
        if names is not None
    }


def read(selection: Selection, query: Mapping[str, str], place: str = "") -> None:
    """`place` numbers the models of a comparison. What cannot be read is passed over."""
    selection.positive = query.get("positive") or selection.positive
    selection.lower = query.get(f"lower{place}") == "1"
    selection.threshold = _number(query, f"theta{place}", THRESHOLD)
    selection.rule = read_rule(query)


def write(selection: Selection, place: str = "") -> dict[str, str]:
    query = {"positive": selection.positive} if selection.positive else {}
    if selection.lower:
        query[f"lower{place}"] = "1"
    if selection.threshold is not None:
        query[f"theta{place}"] = str(selection.threshold)
    return query | write_rule(selection.rule)


def read_rule(query: Mapping[str, str]) -> Rule | None:
    kind = query.get("rule", "")
    if not is_rule_kind(kind):
        return None
    if kind in DEMANDS:
        return Rule(kind, _number(query, kind, RATE, Rule.usual(kind).level))
    if kind == "top":
        with suppress(Refusal):
            return Rule.of_budget(query.get(kind, ""), kind)
        return Rule.usual(kind)
    if kind != "cost":
        return Rule(kind)
    fp, fn = (_number(query, name, COST, 1.0) or 0.0 for name in ("cost_fp", "cost_fn"))
    share = _number(query, "prevalence", SHARE, USUAL_PREVALENCE)
    return Rule(kind, None, fp, fn, share if query.get("in_use") == "1" else None)


def write_rule(rule: Rule | None) -> dict[str, str]:
    if rule is None:
        return {}
    query: dict[str, str] = {"rule": rule.kind}
    if rule.level is not None:
        query[rule.kind] = rule.written_level
    if rule.kind == "cost":
        query |= {"cost_fp": str(rule.cost_fp), "cost_fn": str(rule.cost_fn)}
    if rule.prevalence is not None:
        query |= {"in_use": "1", "prevalence": str(rule.prevalence)}
    return query


def _number(
    query: Mapping[str, str], name: str, quantity: Quantity, default: float | None = None
) -> float | None:
    with suppress(ValueError):
        return quantity.parse(query.get(name, ""))
    return default

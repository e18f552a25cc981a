"""The largest gap between groups in words, and any other difference that is beyond chance."""

from roclab.evaluation.group_differences import Difference, GroupTests
from roclab.evaluation.groups import NO_VALUE, Group, Groups
from roclab.language import Message, Verbatim, exact, numerals
from roclab.language.notes import Note


def largest_gap(groups: Groups) -> Note:
    """The widest gap is often between the least sure groups, so its test is not the last word."""
    ranked, name = groups.ranked, groups.term.name
    if (threshold := groups.result.threshold) is not None:
        name = Message("{rate} at θ = {threshold}", rate=name, threshold=exact(threshold))
    if not groups.overall.has_intervals:
        return _between_images(ranked, groups.rate, name)
    tests = GroupTests(groups)
    gap = tests.between(ranked[0], ranked[-1]) if len(ranked) > 1 else None
    small = next(iter(groups.small_but_worse), None)
    clearer = None if gap and gap.is_beyond_chance else tests.clearest(besides=small)
    of_small = tests.against_the_rest(small) if small else None
    others_differ = any(each and each.is_beyond_chance for each in (clearer, of_small))
    sentence = _on_gap(gap, groups, name, others_differ=others_differ)
    if clearer:
        sentence = sentence.followed_by(_on_clearer(clearer, tests))
    if of_small:
        sentence = sentence.followed_by(_on_small(of_small, tests))
    if others_differ or (gap and gap.is_beyond_chance):
        return sentence
    other_class = _on_other_class(groups)
    return sentence.followed_by(other_class) if other_class else sentence


def _on_other_class(groups: Groups) -> Note | None:
    """A group that flags too much can have the best recall, and fail on its negatives."""
    if (other := groups.in_other_class) is None:
        return None
    tests, ranked = GroupTests(other, rates_looked_at=2), other.ranked
    gap = tests.between(ranked[0], ranked[-1]) if len(ranked) > 1 else None
    if (found := gap if gap and gap.is_beyond_chance else tests.clearest()) is None:
        return None
    return Note(
        "But {rate} differs: it is {value} in {group} and {other_value} in {other}, {chance}.",
        rate=Verbatim(other.term.symbol),
        **_sides(found, tests),
    )


def _on_gap(gap: Difference | None, groups: Groups, name: Message, *, others_differ: bool) -> Note:
    if gap is None or gap.other is None:
        return Note(
            "{rate}: no gap can be judged. It takes two groups that are large enough, and one "
            "with {too_few} is not.",
            rate=name,
            too_few=groups.too_few,
        )
    low, count = gap.group.share(groups.rate), len(groups.ranked)
    if low == gap.other_share:
        return Note(
            "{rate} is {value} in all {count} groups that are large enough to compare.",
            rate=name,
            value=low,
            count=count,
        )
    chance = _chance(gap, count)
    if others_differ and not gap.is_beyond_chance:
        chance = Message("that gap alone is not sure ({p})", p=Verbatim(numerals.p_value(gap.p)))
    return Note(
        "{rate} is worst in {worst}, at {low}, and best in {best}, at {high}: {chance}.",
        rate=name,
        worst=gap.group.name or NO_VALUE,
        low=low,
        best=gap.other.name or NO_VALUE,
        high=gap.other_share,
        chance=chance,
    )


def _on_clearer(found: Difference, tests: GroupTests) -> Note:
    return Note(
        "But {group}, at {value}, differs from {other}, at {other_value}: {chance}.",
        **_sides(found, tests),
    )


def _sides(found: Difference, tests: GroupTests) -> dict[str, object]:
    """Give what a sentence on a difference says: who, at what values, and how surely."""
    return {
        "group": found.group.name or NO_VALUE,
        "value": found.group.share(tests.groups.rate),
        "other": (found.other.name or NO_VALUE) if found.other else Message("all other cases"),
        "other_value": found.other_share,
        "chance": _chance(found, len(tests.groups.ranked if found.other else tests.defined)),
    }


def _on_small(found: Difference, tests: GroupTests) -> Note:
    groups = tests.groups
    part, whole = found.group.proportions[groups.rate]
    return Note(
        "The small group {group}, at {part} of {whole}, has its whole interval worse than the "
        "overall {overall}: {chance}.",
        group=found.group.name or NO_VALUE,
        part=part,
        whole=whole,
        overall=groups.overall.share(groups.rate),
        chance=_chance(found, len(tests.defined)),
    )


def _chance(found: Difference, count: int) -> Message:
    figures = {"count": count, "p": Verbatim(numerals.p_value(found.p))}
    if found.is_beyond_chance:
        return Message("more than chance would explain among {count} groups ({p})", **figures)
    return Message("a gap that chance could explain among {count} groups ({p})", **figures)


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
                "{rate} rests on {too_few} in {groups}. Such small groups are listed last, and "
                "left out of the largest gap.",
                rate=groups.term.name,
                too_few=groups.too_few,
                groups=small,
            )
        )
    if len(worse := groups.small_but_worse) > 1:
        found.append(
            Note(
                "{count} small groups have their whole interval worse than the overall rate: "
                "{groups}. Among many small groups, some do by chance.",
                count=len(worse),
                groups=[group.name or NO_VALUE for group in worse],
            )
        )
    return found

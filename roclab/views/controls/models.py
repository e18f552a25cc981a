"""The models that Compare shows: each file's columns, the positive class, and each one's θ."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import streamlit as st

from roclab.evaluation import Assessment, Evaluation, Pair, Result, Rule, assess, pairs_of
from roclab.evaluation.measures import MEASURES, measures_of
from roclab.evaluation.positive import offered, positive_class
from roclab.language.quantities import THRESHOLD
from roclab.language.refusal import Refusal
from roclab.predictions import Predictions
from roclab.views.controls import notes, rule, widgets
from roclab.views.controls.selectors import Selectors, class_options, options_of
from roclab.views.state import links, work
from roclab.views.state.cache import remember
from roclab.views.state.selection import Columns, Selection
from roclab.views.state.session import part, session
from roclab.views.state.settings import settings_of
from roclab.views.state.source import Images, Source
from roclab.views.state.translation import say

Files = dict[Source, Predictions]


@dataclass(frozen=True)
class Compared:
    """`sources` has one for each result. `pair` is the two models set side by side."""

    sources: list[Source]
    evaluation: Evaluation
    pair: tuple[Result, Result]

    @property
    def models(self) -> list[tuple[Source, Result]]:
        return list(zip(self.sources, self.evaluation.results, strict=True))


def read(sources: Sequence[Source]) -> Files:
    """Read the files, with their selectors in the sidebar. A bad one does not stop the others."""
    files: Files = {}
    for source in sources:
        notes.on_carried_choices(source)
        try:
            files[source] = _read(source, first_place=sum(len(f.models) for f in files.values()))
        except Refusal as refusal:
            notes.explain(refusal, Selectors(source, None, several=True))
        with suppress(Refusal):
            work.table_of(source)
            title, file = say("Columns of {file}", file=source.name), files.get(source)
            if isinstance(source.content, Images):
                title = say("Images of {file}", file=source.name)
            with st.sidebar.expander(title, expanded=file is None):
                Selectors(source, file, several=True).show_all()
    return files


def choose(files: Files) -> Compared:
    """Show the controls of the comparison, and count each model at its θ."""
    positives = _positives(files)

    def prepare() -> tuple[list[Assessment], list[Pair]]:
        found = assess([*files.values()], positives)
        return found, pairs_of(found)

    assessments, pairs = remember("pairs", ([*files.values()], positives), prepare)
    sources = [source for source, file in files.items() for _model in file.models]
    selections = [s.selection(a.model) for s, a in zip(sources, assessments, strict=True)]
    _extend_shared_rule([s for s, a in zip(selections, assessments, strict=True) if a.curve])
    results, decisions = zip(*map(work.result_of, assessments, selections), strict=True)
    counted = remember(
        "counted", (results, decisions), lambda: Evaluation.of(results, pairs, decisions)
    )
    names = {measure.key: say(measure.name) for measure in measures_of(results)}
    key = widgets.select(settings_of("compare"), "rank", say("Rank by"), names, counted.measure.key)
    evaluation = remember(
        "ranked", (results, decisions, key), lambda: replace(counted, measure=MEASURES[key])
    )
    pair = _two_of(evaluation)
    _thresholds(results, selections, sources)
    if sources[0].example:
        _write_address(results, selections)
    return Compared(sources, evaluation, pair)


def _read(source: Source, first_place: int) -> Predictions:
    columns = _columns(source)
    for place, model in enumerate(work.predictions_of(source, columns).models, first_place + 1):
        if source.example and not source.has_selection(model):
            links.read(source.selection(model), session().opening_query, str(place))
    return work.predictions_of(source, columns)


def _columns(source: Source) -> Columns:
    """Give the columns to compare, with any that were picked on Evaluate and not found unaided."""
    if source.compared != Columns() or source.shown == Columns():
        return source.compared
    picked = Columns.of(*work.predictions_of(source, source.shown).models)
    with suppress(Refusal):
        found = work.predictions_of(source, Columns()).models
        if len(found) > 1:
            is_found = any(Columns.of(model).key == picked.key for model in found)
            others = Columns.of(*found)
            scores = tuple(dict.fromkeys([*(others.score or ()), *(picked.score or ())]))
            return Columns() if is_found else Columns(scores, others.predicted)
    return source.shown


def _positives(files: Files) -> list[str | None]:
    """One positive class for all files. A file of two other classes keeps its own."""
    positives = {source: work.positive_of(source, file) for source, file in files.items()}
    chosen = [source for source, file in files.items() if source.selection(file.models[0]).positive]
    many = [source for source, file in files.items() if not file.is_binary]
    evident = [source for source, file in files.items() if file.evident_positive]
    # The selector lists the classes of one file: the first that these lists give.
    with_a_choice = [source for source in reversed(chosen) if source in many or not many]
    lead = (with_a_choice or many or evident or list(files))[0]
    classes = {source: offered(file) for source, file in files.items()}

    def change(name: str) -> None:
        for source, names in classes.items():
            if name in ("", *names):
                source.choose_positive(name)

    options, label = class_options(files[lead])
    value, key = positives[lead] or "", f"positive-{lead.id}"
    if not files[lead].has_objects:
        widgets.bound(
            st.selectbox,
            say(label),
            key=key,
            value=value,
            on_change=change,
            options=list(options),
            format_func=options.get,
        )
    return [
        _in_file(positives[lead], source, file, is_lead=source is lead)
        or (positives[source] if file.is_binary else None)
        for source, file in files.items()
    ]


def _in_file(shared: str | None, source: Source, file: Predictions, *, is_lead: bool) -> str | None:
    """Give the shared positive class as a file spells it, or None if the file lacks it."""
    if not file.is_binary:
        return shared
    with suppress(Refusal):
        found = positive_class(file, shared)
        source.guess = source.guess if is_lead else None
        return found
    return None


def _two_of(evaluation: Evaluation) -> tuple[Result, Result]:
    results = evaluation.results
    if len(results) == 2:
        return results[0], results[1]
    settings, labels = settings_of("pair", public=False), options_of([r.name for r in results])
    by_name = {r.name: r for r in results}
    a = widgets.select(settings, "a", say("Model A"), labels, evaluation.best_two[0].name)
    others = {name: label for name, label in labels.items() if name != a}
    best_other = next(r.name for r in evaluation.ranking if r.name != a)
    b = widgets.select(settings, "b", say("Model B"), others, best_other)
    return by_name[a], by_name[b]


def _thresholds(
    results: Sequence[Result], selections: list[Selection], sources: list[Source]
) -> None:
    scored = [
        each
        for each in zip(results, selections, sources, strict=True)
        if each[0].threshold is not None
    ]
    if not scored:
        return
    now = [(selection, result.threshold) for result, selection, _source in scored]

    def follow(chosen: Rule | None) -> None:
        for selection, threshold in now:
            selection.follow_or_stay(chosen, threshold)

    has_own_threshold = all(
        result.assessment.own_threshold is not None for result, *_rest in scored
    )
    rule.choose(
        say("Choose every θ by"),
        _shared_rule([s for s, _ in now]),
        follow,
        has_own_threshold=has_own_threshold,
    )
    for result, selection, source in scored:
        assert result.threshold is not None
        label, assessment = say("θ of {name}", name=result.name), result.assessment
        widgets.decimal(
            label,
            key=f"theta-{selection.id}",
            value=result.threshold,
            quantity=THRESHOLD,
            on_change=selection.move,
        )
        if assessment.model.lower:
            Selectors(source, assessment.predictions, model=assessment.model).show("lower")


def _extend_shared_rule(selections: Sequence[Selection]) -> None:
    """A model that joins a comparison follows the rule that all the others follow."""
    compared = part("compared-selections", set[str])
    shared = _shared_rule([each for each in selections if each.id in compared])
    for each in selections:
        if each.id not in compared and each.rule is None and each.threshold is None:
            each.follow(shared)
    compared.update(each.id for each in selections)


def _shared_rule(selections: Sequence[Selection]) -> Rule | None:
    rules = {each.rule if each.threshold is None else None for each in selections}
    return rules.pop() if len(rules) == 1 else None


def _write_address(results: Sequence[Result], selections: list[Selection]) -> None:
    """A link has one rule for all models, or else the θ of each that has left its default."""
    is_shared = _shared_rule(selections) is not None
    for place, (result, selection) in enumerate(zip(results, selections, strict=True), 1):
        if selection.rule and not is_shared:
            selection = replace(selection, rule=None, threshold=result.threshold)
        session().address |= links.write(selection, str(place))

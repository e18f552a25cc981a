"""The Decide page: pick θ by a rule, see why and how surely, and look at the mistakes."""

from dataclasses import replace

import streamlit as st

from roclab.evaluation import Assessment, Decision, Evaluation, Result, Rule, evaluate
from roclab.evaluation.rules import DEMANDS, OPTIMISM, RULE_NAMES
from roclab.language import exact
from roclab.language.quantities import COST, RATE, SHARE
from roclab.language.refusal import Refusal
from roclab.presentation import tables
from roclab.presentation.figures.decision import decision_figures
from roclab.presentation.markup import render
from roclab.views.controls import (
    columns,
    components,
    data_menu,
    export,
    held_out,
    mistakes,
    widgets,
)
from roclab.views.state.session import derived, settings_of, translator, visit
from roclab.views.state.source import Source

_LEVELS = {"min_tpr": 0.95, "min_ppv": 0.9, "max_fpr": 0.05}


def show() -> None:
    _ = translator()
    with st.container(gap="xsmall"):
        source = data_menu.one_source()
        assessment = columns.choose_model(source) if source else None
        if source is None or assessment is None:
            return
    warnings = st.container(gap="xsmall")
    rule = _rule(assessment) if assessment.curve else Rule("youden")
    try:
        with st.spinner(_("Counting…")):
            evaluation = derived("rule", (assessment, rule), lambda: evaluate([assessment], rule))
    except Refusal as refusal:
        st.info(_(refusal.message) + f" {_('Use the sidebar.')}" * (refusal.choice == "positive"))
        evaluation = derived("unruled", assessment, lambda: Evaluation.of([assessment.at()]))
    result, decision = evaluation.results[0], evaluation.decisions[0]
    with warnings:
        columns.show_notes(evaluation.warnings, source, assessment.predictions, "warning")
    logarithmic = False
    if decision:
        evaluation = replace(evaluation, held_out=_outcome(source, result, decision))
        logarithmic = _reasons(assessment, decision)
    mistakes.show(result, source)
    widgets.notes(note for note in evaluation.notes if not note.is_warning)
    export.menu(evaluation, logarithmic=logarithmic)


def _rule(assessment: Assessment) -> Rule:
    _, settings = translator(), settings_of("decide")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = {kind: _(name) for kind, name in RULE_NAMES.items()}
        if assessment.own_threshold is None:
            del names["own"]
        kind = widgets.select(settings, "rule", _("Choose θ by"), names, "youden", width=280)
        if kind in DEMANDS:
            label = kind[-3:].upper() + (" ≥" if kind.startswith("min") else " ≤")
            level = widgets.decimal(settings, kind, label, _LEVELS[kind], RATE, width=150)
            return Rule(kind, level)
        if kind != "cost":
            return Rule(kind)
        fp = widgets.decimal(settings, "cost_fp", _("Cost of an FP"), 1.0, COST, width=150)
        fn = widgets.decimal(settings, "cost_fn", _("Cost of an FN"), 1.0, COST, width=150)
        share = None
        if widgets.toggle(settings, "in_use", _("Expect a different share of positives")):
            share = widgets.decimal(settings, "prevalence", _("Share"), 0.01, SHARE, width=150)
        return Rule(kind, None, fp, fn, share)


def _outcome(source: Source, result: Result, decision: Decision) -> Result | None:
    """Show θ and how sure its rates are. Gives the held-out file's result, if there is one."""
    _, counts = translator(), result.counts
    assert counts
    with st.container(horizontal=True, vertical_alignment="bottom"):
        figures: dict[str, str] = {_("Threshold θ"): exact(decision.threshold)}
        figures |= {key.upper(): _.count(value) for key, value in vars(counts).items()}
        st.html(render("headline.html", _, figures=figures, text=""), width="content")
        st.space("small")
        # A link, since st.switch_page would empty the upload box.
        token = source.offer(result.assessment, decision)
        label = _("Open this θ in the explorer")
        st.container(key="carry", width="content").page_link(
            visit().home, label=label, query_params={"take": token}
        )
    for remark in decision.remarks(counts):
        st.warning(_(remark))
    other = held_out.result(source, result)
    sheet = tables.sureness_sheet(result, other, _.plain)
    widgets.table(_("How sure: Wilson's 95% intervals"), sheet)
    advice = _("To check it, add a held-out file in the sidebar.")
    st.caption(f"{_(OPTIMISM)} {'' if other else advice}")
    return other


def _reasons(assessment: Assessment, decision: Decision) -> bool:
    _, curve = translator().plain, assessment.curve
    assert curve
    logarithmic = widgets.toggle(settings_of("decide"), "log", _("Logarithmic axes for FPR and θ"))
    components.charts(
        "decide",
        (assessment, decision, logarithmic),
        lambda: decision_figures(curve, decision, _, logarithmic=logarithmic),
        380,
    )
    return logarithmic

"""A paragraph for a paper, which states the methods behind an evaluation and no others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from roclab import __version__
from roclab.evaluation import Costs, Diagnosis, Evaluation, Result, Rule
from roclab.evaluation.bootstrap import REPLICATES
from roclab.evaluation.groups import Groups
from roclab.evaluation.resampling import OPTIMISM_REPLICATES, SEED
from roclab.evaluation.splits import by_image
from roclab.language import Message, Symbol, Translator, Verbatim, exact, percent
from roclab.language.glossary import PIXEL_RATES
from roclab.presentation.provenance import describe_positive_class, describe_threshold, rows_kept
from roclab.presentation.sentences.groups import TOO_FEW
from roclab.presentation.sentences.rules import describe_costs, describe_rule


def methods(evaluation: Evaluation, _: Translator, *, with_decision_curve: bool = False) -> str:
    """Write the paragraph. A rule or calibration implies the decision curve."""
    models, results = evaluation.models, evaluation.results
    has_decision_curve = with_decision_curve or evaluation.needs_decision_curve
    measures = {
        result.name: [
            *_describe_intervals(result, diagnosis, evaluation.costs),
            *_describe_measures(result),
            *_describe_benefit(result, has_decision_curve),
        ]
        for result, _decision, diagnosis in models
    }
    sentences = [
        *(_(_describe_model(result)) for result in results),
        *_deduplicated({r.name: _describe_rows(r) for r in results}, _),
        *map(_, _describe_rules(evaluation, _)),
        *_deduplicated(measures, _),
        *map(_, _describe_tests(evaluation)),
        *_deduplicated({r.name: _describe_diagnosis(each) for r, _decision, each in models}, _),
        _("The analysis used ROC Lab {version}.", version=Verbatim(__version__)),
    ]
    return " ".join(dict.fromkeys(sentences))


def _deduplicated(of_models: Mapping[str, Iterable[Message]], _: Translator) -> Iterator[str]:
    """Give each sentence once. One that holds for only some of the models names them."""
    names: dict[str, list[str]] = defaultdict(list)
    for name, sentences in of_models.items():
        for sentence in sentences:
            names[_(sentence)].append(name)
    for text, some in names.items():
        if len(some) == len(of_models):
            yield text
        else:
            bare = Verbatim(text.removesuffix("."))
            yield _("{sentence} (for {names}).", sentence=bare, names=_all_of(some, _))


def _all_of(names: list[str], _: Translator) -> Verbatim:
    """Join all the names, since a message would cut a long list short."""
    return Verbatim(", ".join(_("{name}", name=name) for name in names))


def _describe_model(result: Result) -> Message:
    assessment = result.assessment
    details = (
        [describe_positive_class(assessment)] if assessment.positive else [Message("all classes")]
    )
    details += [when] if (when := describe_threshold(result)) else []
    file = assessment.predictions
    cases = file.rows if file.frequency is None else int(file.frequency.sum())
    facts = {"name": result.name, "cases": cases // (len(file.labels) or 1), "details": details}
    if pixels := assessment.predictions.pixels:
        return Message(
            "Model {name} was evaluated on {cases} pixels (images: {images}; {details}).",
            images=len(pixels.images),
            **facts,
        )
    return Message("Model {name} was evaluated on {cases} cases ({details}).", **facts)


def _describe_rows(result: Result) -> Iterator[Message]:
    file = result.assessment.predictions
    if file.where:
        yield Message("Only the rows with {conditions} were used.", conditions=rows_kept(file))
    if file.skipped:
        yield Message("Incomplete rows were left out: {count}.", count=file.skipped)
    if file.weight_column:
        yield Message(
            "Cases were weighted by {column}, so counts are sums of weights, and no interval or "
            "test was based on them.",
            column=file.weight_column,
        )
    if file.labels:
        yield Message(
            "Each label was a two-class problem. Micro averages pool the labels' counts, and macro "
            "averages are means over the labels in which a measure is defined. One case's labels "
            "are not independent, so no interval or test was based on them."
        )


def _describe_rules(evaluation: Evaluation, _: Translator) -> Iterator[Message]:
    names: dict[Rule, list[str]] = defaultdict(list)
    for result, decision, _diagnosis in evaluation.models:
        if decision:
            names[decision.rule].append(result.name)
    for rule, some in names.items():
        if len(evaluation.results) == 1:
            yield Message(
                "The threshold was set on the same cases, by a rule: {rule}.",
                rule=describe_rule(rule),
            )
        else:
            yield Message(
                "For {names}, the threshold was set on the same cases, by a rule: {rule}.",
                names=_all_of(some, _),
                rule=describe_rule(rule),
            )
    if held_out := evaluation.held_out:
        for file in held_out.files:
            name = (
                Message("{name} ({rows})", name=file.file, rows=rows_kept(file))
                if file.where
                else file.file
            )
            yield Message(
                "The same threshold was then applied to held-out cases: {name}.", name=name
            )
    elif any(each and each.resampler for each in evaluation.decisions):
        yield Message(
            "The rates to expect on new cases are the file's, less their optimism: the mean, over "
            "{count} resamples within each class (seed {seed}), of the rate in the resample less "
            "that in the file, at the threshold that the rule chose in the resample.",
            count=OPTIMISM_REPLICATES,
            seed=SEED,
        )
    if evaluation.costs.are_given:
        yield Message(
            "For the mean cost of a case, {costs}.", costs=describe_costs(evaluation.costs)
        )


def _describe_intervals(result: Result, diagnosis: Diagnosis, costs: Costs) -> Iterator[Message]:
    has_intervals = result.assessment.has_intervals
    if has_intervals and (result.counts or diagnosis.groups or diagnosis.reliability):
        yield Message("Proportions have Wilson's 95% intervals.")
    if has_intervals and result.counts:
        yield Message("Likelihood ratios have 95% intervals by the log method.")
    if result.counts and costs.prevalence is not None:
        yield Message(
            "The predictive values at a prevalence of {share} follow from the likelihood ratios "
            "by Bayes' rule.",
            share=percent(costs.prevalence),
        )


def _describe_measures(result: Result) -> Iterator[Message]:
    if by_image(result):
        yield Message(
            "Dice and IoU were computed on all pixels together, and as the mean and SD over the "
            "images in which they are defined. Pixels are not independent, so no interval or test "
            "was based on them."
        )
    if result.assessment.curve and result.assessment.has_intervals:
        yield Message("The AUC counts a tie as half, and has DeLong's 95% interval.")
    if not result.assessment.predictions.is_binary:
        yield Message(
            "Each class was counted against the rest, and averages skip the classes where a rate "
            "is undefined."
        )


def _describe_benefit(result: Result, has_decision_curve: bool) -> Iterator[Message]:
    if result.net_benefit is None:
        return
    yield Message("Net benefit is (TP − FP·θ / (1 − θ)) / cases, where θ is the threshold.")
    if has_decision_curve:
        yield Message("The decision curve draws it against θ, beside flagging all cases and none.")


def _describe_tests(evaluation: Evaluation) -> Iterator[Message]:
    comparisons = evaluation.judged.comparisons
    untuned = [each for each in comparisons if not each.is_tuned]
    if any(each.pair.delong for each in comparisons):
        yield Message("AUCs were compared by DeLong's paired test.")
    if any(each.mcnemar for each in untuned):
        yield Message(
            "Accuracies were compared by McNemar's exact test, and other measures of labels by a "
            "paired permutation test. Tests are two-sided, and not corrected for many pairs."
        )
    for test in filter(
        None, (e.wilcoxon_of("auc") if e.is_tuned else e.wilcoxon for e in comparisons)
    ):
        yield Message(
            "Segmenters were compared by Wilcoxon's signed-rank test on each image's {rate}, "
            "without the images in which it is equal or undefined. It is two-sided, and not "
            "corrected for many pairs.",
            rate=PIXEL_RATES[test.rate].name if test.rate in PIXEL_RATES else Verbatim("AUC"),
        )
    if len(untuned) < len(comparisons):
        yield Message("No rate was tested at a threshold that was chosen on the same cases.")


def _describe_groups(groups: Groups) -> Iterator[Message]:
    grouping = groups.split.grouping
    if grouping.is_banded:
        yield Message("Cases were grouped into quantile bands of {column}.", column=grouping.column)
    else:
        yield Message("Cases were grouped by {column}.", column=grouping.column)
    yield from _describe_group_tests(groups) if groups.overall.has_intervals else ()
    yield Message(
        "Each measure is also given as the unweighted mean ± SD (over n − 1) of the groups in "
        "which it is defined."
    )
    if groups.split.has_mean_curve:
        yield Message(
            "The mean ROC curve is the folds' mean TPR at each FPR, interpolated linearly, ± 1 SD."
        )


def _describe_group_tests(groups: Groups) -> Iterator[Message]:
    yield Message(
        "{rate} was compared by Fisher's exact test (chi-squared past a million cases), between "
        "each two groups, leaving out those with {too_few}, and between each group and all other "
        "cases. The two families of tests shared the 5% level equally, with Bonferroni's "
        "correction within each.",
        rate=groups.term.name,
        too_few=TOO_FEW[groups.rate],
    )
    if other := groups.in_other_class:
        yield Message(
            "Where no difference was found, {rate} was tested likewise, with its p doubled for "
            "being a second rate.",
            rate=Symbol(other.term.symbol),
        )


def _describe_diagnosis(diagnosis: Diagnosis) -> Iterator[Message]:
    if diagnosis.max_fpr:
        yield Message(
            "The partial AUC runs up to an FPR of {limit}, with McClish's standardisation.",
            limit=exact(diagnosis.max_fpr),
        )
    if (groups := diagnosis.groups) and not (
        groups.split.overlaps or groups.split.grouping.are_labels
    ):
        yield from _describe_groups(groups)
    if reliability := diagnosis.reliability:
        yield Message(
            "Calibration was assessed by isotonic regression, which also divides the Brier score "
            "into its parts, by ten bins of equal width, and by the slope and intercept of "
            "logistic regressions on the logit."
        )
        if reliability.certain_cases:
            yield Message(
                "The slope and intercept left out the cases with a probability of exactly 0 or 1: "
                "{count}.",
                count=reliability.certain_cases,
            )
        if reliability.is_of_confidence:
            yield Message("It concerns the confidence in the predicted class.")
    if bootstrap := diagnosis.bootstrap:
        yield Message(
            "F1 and MCC have 95% percentile intervals from {count} bootstrap resamples of the "
            "cases (seed {seed}).",
            count=REPLICATES,
            seed=SEED,
        )
        if bootstrap.band:
            yield Message(
                "The ROC curve has a pointwise 95% band from as many resamples within each class."
            )
        if bootstrap.threshold:
            yield Message(
                "The threshold's interval comes from applying the rule to resamples within each "
                "class."
            )

"""A paragraph for a paper, which states the methods behind an evaluation and no others."""

from collections.abc import Iterator

from roclab import __version__
from roclab.evaluation import Decision, Diagnosis, Evaluation, Result
from roclab.evaluation.bootstrap import REPLICATES, SEED
from roclab.evaluation.groups import FEWEST_CASES
from roclab.language import Message, Translator, Verbatim, exact
from roclab.presentation.provenance import positive_class


def methods(evaluation: Evaluation, _: Translator) -> str:
    """A sentence that holds for several models is said once."""
    models = evaluation.models
    sentences = [
        *(sentence for r, decision, _diagnosis in models for sentence in _on_model(r, decision)),
        *(sentence for result in evaluation.results for sentence in _on_measures(result)),
        *_on_tests(evaluation),
        *(sentence for *_model, diagnosis in models for sentence in _on_diagnosis(diagnosis)),
        Message("The analysis used ROC Lab {version}.", version=Verbatim(__version__)),
    ]
    return " ".join(dict.fromkeys(map(_, sentences)))


def _on_model(result: Result, decision: Decision | None) -> Iterator[Message]:
    assessment = result.assessment
    details = [positive_class(assessment)] if assessment.positive else [Message("all classes")]
    details += [result.condition] if result.condition else []
    facts = {"name": result.name, "cases": int(result.matrix.table.sum()), "details": details}
    if pixels := assessment.predictions.pixels:
        yield Message(
            "Model {name} was evaluated on {cases} pixels (images: {images}; {details}).",
            images=len(pixels.images),
            **facts,
        )
    else:
        yield Message("Model {name} was evaluated on {cases} cases ({details}).", **facts)
    if skipped := assessment.predictions.skipped:
        yield Message("Incomplete rows were left out: {count}.", count=skipped)
    if decision:
        rule = decision.rule.description
        yield Message("The threshold was set on the same cases, by a rule ({rule}).", rule=rule)


def _on_measures(result: Result) -> Iterator[Message]:
    if result.by_image:
        yield Message(
            "Dice and IoU were computed on all pixels together, and as the mean and SD over the "
            "images in which they are defined. Pixels are not independent, so no interval or test "
            "was based on them."
        )
    elif result.counts:
        yield Message("Proportions have Wilson's 95% intervals.")
    if result.assessment.curve and result.assessment.has_intervals:
        yield Message("The AUC counts a tie as half, and has DeLong's 95% interval.")
    if not result.assessment.predictions.is_binary:
        yield Message(
            "Each class was counted against the rest, and averages skip the classes where a rate "
            "is undefined."
        )


def _on_tests(evaluation: Evaluation) -> Iterator[Message]:
    if any(each.pair.delong for each in evaluation.comparisons):
        yield Message("AUCs were compared by DeLong's paired test.")
    if any(each.mcnemar for each in evaluation.comparisons):
        yield Message(
            "Accuracies were compared by McNemar's exact test, and other measures of labels by a "
            "paired permutation test. Tests are two-sided, and not corrected for many pairs."
        )
    for test in filter(None, (each.wilcoxon for each in evaluation.comparisons)):
        yield Message(
            "Segmenters were compared by Wilcoxon's signed-rank test on each image's {rate}, "
            "without the images in which it is equal or undefined. It is two-sided, and not "
            "corrected for many pairs.",
            rate=test.name,
        )
    if held_out := evaluation.held_out:
        file = held_out.assessment.predictions.file
        yield Message("The same threshold was then applied to the held-out file {name}.", name=file)


def _on_diagnosis(diagnosis: Diagnosis) -> Iterator[Message]:
    if diagnosis.max_fpr:
        yield Message(
            "The partial AUC runs up to an FPR of {limit}, with McClish's standardisation.",
            limit=exact(diagnosis.max_fpr),
        )
    if (groups := diagnosis.groups) and groups.overall.has_intervals:
        yield Message(
            "Cases were grouped by {column}. Among groups with at least {fewest} cases behind the "
            "rate, the largest gap was tested by Fisher's exact test (chi-squared past a million "
            "cases), with Bonferroni's correction for all pairs.",
            column=groups.split.grouping.column,
            fewest=FEWEST_CASES,
        )
    if reliability := diagnosis.reliability:
        yield Message(
            "Calibration was assessed by isotonic regression, which also divides the Brier score "
            "into its parts, by ten bins of equal width, and by the slope and intercept of "
            "logistic regressions on the logit."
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

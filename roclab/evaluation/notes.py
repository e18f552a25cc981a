"""Remarks on a result that its reader should not miss."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

import metrics
from roclab.evaluation.assessment import Assessment, Result
from roclab.language import exact, percent
from roclab.language.notes import Note, WarningNote
from roclab.predictions import Floats, Integers

# Classes are imbalanced when the largest is this many times the smallest.
_IMBALANCE = 3
_WELL_UNDER = 0.4  # An AUC this low gets a warning even where its interval reaches 0.5.

NOT_INDEPENDENT = Note(
    "Neighbouring pixels are not independent cases, so intervals and tests that count them would "
    "claim far too much certainty, and none is given. The spread over images shows how much the "
    "result varies."
)


def notes_on(results: Sequence[Result]) -> list[Note]:
    """Gather the notes on reading and on each model, saying whose they are if there are several."""
    files = dict.fromkeys(result.assessment.predictions for result in results)
    is_comparison = len(results) > 1
    return [
        *without_repeats([(file.file, file.notes) for file in files]),
        *without_repeats([(r.name, [*on_result(r, is_comparison=is_comparison)]) for r in results]),
    ]


def without_repeats(owners: Sequence[tuple[str, Sequence[Note]]]) -> list[Note]:
    """A note that all have needs no name, and one that several have names them together."""
    names: dict[str, list[str]] = defaultdict(list)
    notes: dict[str, Note] = {}
    for name, its_notes in owners:
        for text, note in {repr(note): note for note in its_notes}.items():
            names[text].append(name)
            notes.setdefault(text, note)
    return [
        note if len(names[text]) == len(owners) else note.about(names[text])
        for text, note in notes.items()
    ]


def why_no_interval(assessment: Assessment) -> Note | None:
    if not assessment.has_intervals:
        return NOT_INDEPENDENT
    if not assessment.curve or not np.isnan(assessment.auc_interval[0]):
        return None
    counts = assessment.curve.at(0)
    if min(counts.positives, counts.negatives) < 2:
        return Note("The AUC has no interval: DeLong's method needs two cases of each class.")
    return Note(
        "The AUC has no interval: every case ranks alike against the other class, so DeLong's "
        "variance is zero. That does not make the AUC certain."
    )


def on_result(result: Result, *, is_comparison: bool = False) -> Iterator[Note]:
    """In a comparison on one class against the rest, nothing is said of the other classes."""
    assessment = result.assessment
    is_folded = is_comparison and bool(result.counts)
    if result.counts and not (result.counts.positives and result.counts.negatives):
        yield _on_one_class(result)
        yield from [] if assessment.has_intervals else [NOT_INDEPENDENT]
    else:
        yield from _on_balance(result)
        yield from filter(None, [why_no_interval(assessment)])
    if assessment.curve:
        yield from _on_scores(result)
    elif not assessment.model.has_scores:
        yield Note(
            "There is no ROC curve: it needs a score for each case, and predicted labels are "
            "the outcome of just one threshold."
        )
        yield from _on_inverted_objects(result)
    elif not assessment.class_auc and not assessment.positive:
        yield Note("Choose the class that the score stands for to see its ROC curve.")
    if not assessment.predictions.is_binary and not (is_folded and assessment.label_matrix):
        yield from _on_classes(assessment)


def _on_one_class(result: Result) -> Note:
    if result.counts and result.counts.positives:
        return Note(
            "Every case is actually positive. With no negatives (N = 0), FPR, specificity, the "
            "ROC curve and the AUC are undefined."
        )
    return Note(
        "No case is actually positive. With P = 0, recall, the ROC curve and the AUC are undefined."
    )


def _on_balance(result: Result) -> Iterator[Note]:
    """The baseline is for the accuracy that is shown: with a positive class, that of its counts."""
    assessment, matrix = result.assessment, result.focus
    sizes = matrix.per_class.positives
    if sizes.max() < _IMBALANCE * sizes[sizes > 0].min():
        return
    note = Note(
        "The classes are imbalanced: always answering {name} has an accuracy of {share}. "
        "Accuracy and precision depend on that balance; TPR and FPR do not.",
        name=matrix.labels[sizes.argmax()],
        share=percent(sizes.max() / sizes.sum()),
    )
    if assessment.positive and not assessment.predictions.is_binary:
        note = Note("For {name} against the rest: {text}", name=assessment.positive, text=note)
    yield note


def _on_scores(result: Result) -> Iterator[Note]:
    assessment, model = result.assessment, result.assessment.model
    assert assessment.curve and assessment.positive and result.threshold is not None
    if model.class_scores and assessment.positive not in model.class_scores and not model.lower:
        yield WarningNote(
            "Column {column} is named for class {named}, but the positive class is {positive}. "
            "Scores are never flipped.",
            column=model.score_columns[0],
            named=next(iter(model.class_scores)),
            positive=assessment.positive,
        ).settled_by("positive")
    if assessment.curve.auc < 0.5:
        yield _on_low_auc(assessment, assessment.curve.auc)
    yield from _on_dim_maps(result)
    yield from _on_ties(result)
    if model.predicted is not None and model.predicted_column:
        called = model.predicted == assessment.predictions.place(assessment.positive)
        if differ := assessment.predictions.count(called != result.called_positive()):
            yield Note(
                "Cases where the file's own column {column} differs from the prediction at "
                "θ = {threshold}: {count}. The counts shown follow θ.",
                column=model.predicted_column,
                threshold=exact(result.threshold),
                count=differ,
            ).settled_by(None if assessment.own_threshold is None else "own")


def _on_inverted_objects(result: Result) -> Iterator[Note]:
    has_objects = result.assessment.predictions.has_objects
    if has_objects and result.counts and result.counts.mcc < 0:
        yield WarningNote(
            "The MCC is {mcc}, under 0: the maps tend to mark the background, and not the object. "
            "Either the maps or the masks may need to be inverted.",
            mcc=float(result.counts.mcc),
        ).settled_by("invert")


def _on_dim_maps(result: Result) -> Iterator[Note]:
    """A camera of 12 bits, saved in 16, never reaches mid-grey."""
    assessment, counts = result.assessment, result.counts
    assert assessment.scores is not None and counts
    is_default = result.threshold == assessment.default_threshold and not assessment.model.lower
    if (
        assessment.predictions.pixels
        and is_default
        and counts.fn
        and not counts.predicted_positives
    ):
        yield WarningNote(
            "No pixel reaches the default θ = {threshold}: the maps' highest score is {highest}. "
            "Choose a lower θ.",
            threshold=exact(assessment.default_threshold),
            highest=exact(float(assessment.scores.max())),
        )


def _on_ties(result: Result) -> Iterator[Note]:
    """Of two classes, scikit-learn's predict() wants more than a half, or more than zero."""
    assessment, threshold, counts = result.assessment, result.threshold, result.counts
    assert assessment.curve and counts and threshold is not None
    is_usual = threshold in (0, 0.5) and threshold == assessment.default_threshold
    # A map's scores are rounded down, so those on θ need not have been equal to it.
    if not is_usual or assessment.model.lower or assessment.predictions.pixels:
        return
    strict = assessment.curve.at(np.nextafter(threshold, np.inf))
    if not (tied := counts.predicted_positives - strict.predicted_positives):
        return
    figures = {
        "threshold": exact(threshold),
        "count": tied,
        "tp": strict.tp,
        "fp": strict.fp,
        "accuracy": float(strict.accuracy),
    }
    if assessment.predictions.is_binary:
        yield Note(
            "A score of exactly {threshold} counts as positive here, and occurs in {count} of the "
            "cases. scikit-learn's predict() calls it negative, which gives TP {tp}, FP {fp} and "
            "an accuracy of {accuracy}.",
            **figures,
        )
    else:
        yield Note(
            "A score of exactly {threshold} counts as positive here, and occurs in {count} of the "
            "cases. Calling it negative gives TP {tp}, FP {fp} and an accuracy of {accuracy}. "
            "Among many classes, scikit-learn's predict() uses no θ: it takes the highest score.",
            **figures,
        )


def _on_low_auc(assessment: Assessment, auc: float) -> Note:
    """Exchanging the classes would raise the AUC too, but swap sensitivity and specificity."""
    if assessment.model.lower:
        note = Note(
            "The AUC is {auc}, under 0.5, with lower scores taken as positive. Higher ones may be "
            "meant after all.",
            auc=auc,
        )
    elif assessment.predictions.pixels:
        note = Note(
            "The AUC is {auc}, under 0.5: in the maps, the pixels of {positive} tend to be the "
            "darker ones. Either the maps or the masks may need to be inverted.",
            auc=auc,
            positive=assessment.positive,
        ).settled_by("invert")
    else:
        note = Note(
            "The AUC is {auc}, under 0.5: cases of {positive} tend to have the lower scores. "
            "Either a low score means positive, as with a distance, or the score stands for "
            "another class.",
            auc=auc,
            positive=assessment.positive,
        ).settled_by("lower")
    is_well_under = auc <= _WELL_UNDER or assessment.auc_interval[1] < 0.5
    return note.as_warning(note.choice) if is_well_under else note


def _on_classes(assessment: Assessment) -> Iterator[Note]:
    if assessment.label_matrix is None:
        yield Note(
            "Column {truth} has {count} classes, and {positive} is set against the rest: {rest}.",
            truth=assessment.predictions.truth_column,
            count=len(assessment.predictions.classes),
            positive=assessment.positive,
            rest=[name for name in assessment.predictions.classes if name != assessment.positive],
        )
        return
    for note in _on_matrix(assessment, assessment.label_matrix.per_class):
        if assessment.positive is None:
            yield note
        else:
            yield Note(
                "{text} This concerns the matrix of all classes, not {name} against the rest.",
                text=note,
                name=assessment.positive,
            )


def _on_matrix(assessment: Assessment, each: metrics.Counts) -> Iterator[Note]:
    if assessment.model.predicted is None:
        yield Note("Each case is predicted to be of the class with the highest score.")
    classes = np.array(assessment.predictions.classes, dtype=object)
    # scikit-learn averages over the classes that are actual or predicted at least once.
    is_seen = (each.positives > 0) | (each.predicted_positives > 0)
    if never := classes[each.predicted_positives == 0].tolist():
        note = Note(
            "Never predicted: {classes}. Their precision is undefined, and its averages skip them.",
            classes=never,
        )
        yield _with_zeros(note, np.asarray(each.ppv)[is_seen], each.positives[is_seen])
    if only := classes[each.positives == 0].tolist():
        note = Note(
            "Never the actual class: {classes}. Their recall and AUC are undefined, and the "
            "averages of those skip them.",
            classes=only,
        )
        yield _with_zeros(note, np.asarray(each.tpr)[is_seen], each.positives[is_seen])


def _with_zeros(note: Note, rates: Floats, sizes: Integers) -> Note:
    if not np.isnan(rates).any():
        return note
    return Note(
        "{text} scikit-learn counts them as 0, and prints a macro average of {macro} and a "
        "weighted one of {weighted}.",
        text=note,
        macro=float(np.nan_to_num(rates).mean()),
        weighted=float(np.average(np.nan_to_num(rates), weights=sizes)),
    )

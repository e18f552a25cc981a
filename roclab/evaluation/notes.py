"""Remarks on a result that its reader should not miss."""

from collections.abc import Iterator, Sequence

import numpy as np

from roclab.evaluation.assessment import Assessment, Result
from roclab.language import exact, percent
from roclab.language.notes import Note, WarningNote

# Classes are imbalanced when the largest is this many times the smallest.
_IMBALANCE = 3
_WELL_UNDER = 0.4  # An AUC this low gets a warning even where its interval reaches 0.5.


def notes_on(results: Sequence[Result]) -> list[Note]:
    """Gather the notes on reading and on each model, saying whose they are if there are several."""
    files = list(dict.fromkeys(result.assessment.predictions for result in results))
    notes = [
        note.about(file.file) if len(files) > 1 else note for file in files for note in file.notes
    ]
    each = [{repr(note): note for note in on_result(result)} for result in results]
    shared = {text: note for text, note in each[0].items() if all(text in own for own in each)}
    return [
        *notes,
        *shared.values(),
        *(
            note.about(result.name)
            for result, own in zip(results, each, strict=True)
            for text, note in own.items()
            if text not in shared
        ),
    ]


def why_no_interval(assessment: Assessment) -> Note | None:
    if not assessment.curve or not np.isnan(assessment.auc_interval[0]):
        return None
    counts = assessment.curve.at(0)
    if min(counts.positives, counts.negatives) < 2:
        return Note("The AUC has no interval: DeLong's method needs two cases of each class.")
    return Note(
        "The AUC has no interval: every case ranks alike against the other class, so DeLong's "
        "variance is zero. That does not make the AUC certain."
    )


def on_result(result: Result) -> Iterator[Note]:
    own = result.assessment
    if result.counts and not (result.counts.positives and result.counts.negatives):
        yield _on_one_class(result)
    else:
        yield from _on_balance(result)
        yield from filter(None, [why_no_interval(own)])
    if own.curve:
        yield from _on_scores(result)
    elif not own.model.has_scores:
        yield Note(
            "There is no ROC curve: it needs a score for each case, and predicted labels are "
            "the outcome of just one threshold."
        )
    elif not own.class_auc and not own.positive:
        yield Note("Choose the class that the score stands for to see its ROC curve.")
    if not own.predictions.is_binary:
        yield from _on_classes(own)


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
    sizes = result.matrix.per_class.positives
    if sizes.max() >= _IMBALANCE * sizes[sizes > 0].min():
        yield Note(
            "The classes are imbalanced: always answering {name} has an accuracy of {share}. "
            "Accuracy and precision depend on that balance; TPR and FPR do not.",
            name=result.matrix.labels[sizes.argmax()],
            share=percent(sizes.max() / sizes.sum()),
        )


def _on_scores(result: Result) -> Iterator[Note]:
    own, model = result.assessment, result.assessment.model
    assert own.curve and own.positive and result.threshold is not None
    if model.class_scores and own.positive not in model.class_scores and not model.lower:
        yield WarningNote(
            "Column {column} is named for class {named}, but the positive class is {positive}. "
            "Scores are never flipped.",
            column=model.score_columns[0],
            named=next(iter(model.class_scores)),
            positive=own.positive,
        ).settled_by("positive")
    if own.curve.auc < 0.5:
        yield _on_low_auc(own, own.curve.auc)
    if model.predicted is not None and model.predicted_column:
        called = model.predicted == own.predictions.place(own.positive)
        if differ := own.predictions.count(called != result.called_positive()):
            yield Note(
                "Cases where the file's own column {column} differs from the prediction at "
                "θ = {threshold}: {count}. The counts shown follow θ.",
                column=model.predicted_column,
                threshold=exact(result.threshold),
                count=differ,
            ).settled_by(None if own.own_threshold is None else "own")


def _on_low_auc(assessment: Assessment, auc: float) -> Note:
    """Exchanging the classes would raise the AUC too, but swap sensitivity and specificity."""
    if assessment.model.lower:
        note = Note(
            "The AUC is {auc}, under 0.5, with lower scores taken as positive. Higher ones may be "
            "meant after all.",
            auc=auc,
        )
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


def _on_classes(own: Assessment) -> Iterator[Note]:
    if own.label_matrix is None:
        yield Note(
            "Column {truth} has {count} classes, and {positive} is set against the rest: {rest}.",
            truth=own.predictions.truth_column,
            count=len(own.predictions.classes),
            positive=own.positive,
            rest=[name for name in own.predictions.classes if name != own.positive],
        )
        return
    if own.model.predicted is None:
        yield Note("Each case is predicted to be of the class with the highest score.")
    each, classes = own.label_matrix.per_class, np.array(own.predictions.classes, dtype=object)
    if never := classes[each.predicted_positives == 0].tolist():
        yield Note(
            "Never predicted: {classes}. Their precision is undefined, and its averages skip them.",
            classes=never,
        )
    if only := classes[each.positives == 0].tolist():
        yield Note(
            "Never the actual class: {classes}. Their recall and AUC are undefined, and the "
            "averages of those skip them.",
            classes=only,
        )

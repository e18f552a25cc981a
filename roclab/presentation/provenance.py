"""What a result was made from, so that a reader can reproduce it."""

from roclab.evaluation import Assessment, Decision, Result
from roclab.language import Message, Translator, exact
from roclab.predictions import Predictions


def provenance(result: Result, decision: Decision | None, _: Translator) -> list[tuple[str, str]]:
    assessment = result.assessment
    file, model = assessment.predictions, assessment.model
    names = {
        _("Model"): result.name,
        _("File"): file.file,
        _("File of actual classes"): next((r.file for r in file.reading if r.is_of_answers), None),
        _("Actual class"): file.truth_column,
        _("Score"): model.score_columns,
        _("Predicted class"): model.predicted_column,
        _("Frequency"): file.frequency_column,
        _("Positive class"): assessment.positive,
    }
    facts = [(label, _("{name}", name=name)) for label, name in names.items() if name]
    facts.insert(2, _size(file, _))
    if result.threshold is not None:
        by_default = result.threshold in (assessment.default_threshold, assessment.readable_default)
        unruled = _("The default for these scores") if by_default else _("Chosen by hand")
        facts.append((_("Rule"), _(decision.rule.description) if decision else unruled))
        facts.append((_("Threshold θ"), exact(result.threshold)))
    if model.lower and result.condition:
        facts.append((_("Direction"), _(result.condition)))
    return facts


def _size(file: Predictions, _: Translator) -> tuple[str, str]:
    if file.pixels:
        return _("Images"), _.count(len(file.pixels.images))
    return _("Rows"), _("{used} used, {skipped} skipped", used=file.rows, skipped=file.skipped)


def caption(
    result: Result, _: Translator, *, at_threshold: bool = True, of_all_classes: bool = False
) -> str:
    """Say in one line what a download is of: the file, the model, the positive class and θ."""
    assessment = result.assessment
    parts = [
        _("File {name}", name=assessment.predictions.file),
        _("model {name}", name=result.name),
    ]
    if assessment.positive and not of_all_classes:
        parts.append(_(positive_class(assessment)))
        parts += [_(result.condition)] if result.condition and at_threshold else []
    else:
        parts.append(_("all classes"))
    return " · ".join(parts)


def positive_class(assessment: Assessment) -> Message:
    if assessment.predictions.is_binary:
        return Message("positive class {name}", name=assessment.positive)
    return Message("positive class {name}, against the rest", name=assessment.positive)

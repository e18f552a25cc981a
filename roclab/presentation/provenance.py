"""What a result was made from, so that a reader can reproduce it."""

from roclab.evaluation import Decision, Result
from roclab.language import Translator, exact


def provenance(result: Result, decision: Decision | None, _: Translator) -> list[tuple[str, str]]:
    own = result.assessment
    file, model = own.predictions, own.model
    rows = _("{used} used, {skipped} skipped", used=file.rows, skipped=file.skipped)
    names = {
        _("Model"): result.name,
        _("File"): file.file,
        _("File of actual classes"): next((r.file for r in file.reading if r.is_of_answers), None),
        _("Actual class"): file.truth_column,
        _("Score"): model.score_columns,
        _("Predicted class"): model.predicted_column,
        _("Frequency"): file.frequency_column,
        _("Positive class"): own.positive,
    }
    facts = [(label, _("{name}", name=name)) for label, name in names.items() if name]
    facts.insert(2, (_("Rows"), rows))
    if result.threshold is not None:
        by_default = result.threshold == own.default_threshold
        unruled = _("The default for these scores") if by_default else _("Chosen by hand")
        facts.append((_("Rule"), _(decision.rule.description) if decision else unruled))
        facts.append((_("Threshold θ"), exact(result.threshold)))
    if model.lower and result.condition:
        facts.append((_("Direction"), _(result.condition)))
    return facts

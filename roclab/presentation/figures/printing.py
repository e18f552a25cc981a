"""A figure as a journal wants it: without what is there to teach, and with the field's words."""

from roclab.language import Translator
from roclab.language.glossary import MEDICAL_NAMES, RATES
from roclab.presentation.figures.style import CLASSROOM, Figure


def fit_to_print(drawn: Figure, _: Translator, *, sensitivity: bool) -> Figure:
    """With `sensitivity`, the rates on the axes and in the legend have their names in medicine."""
    axes = {"tpr": _("TPR (recall)"), "fpr": _("FPR (false alarms)"), "ppv": _("PPV (precision)")}
    usual = {"tpr": _("True positive rate"), "fpr": _("False positive rate"), "ppv": _("Precision")}
    titles = {axes[key]: _(MEDICAL_NAMES[key]) if sensitivity else usual[key] for key in axes}
    names = {RATES[key].symbol: _(MEDICAL_NAMES[key]) for key in ("tpr", "fpr") if sensitivity}
    layout = dict(drawn["layout"])
    for side in ("xaxis", "yaxis"):
        title = layout[side].get("title", {})
        if title.get("text") in titles:
            layout[side] = layout[side] | {"title": title | {"text": titles[title["text"]]}}
    labels = layout.get("annotations", ())
    layout["annotations"] = [label for label in labels if label.get("name") != CLASSROOM]
    traces = [
        trace | {"name": names[trace["name"]]} if trace.get("name") in names else trace
        for trace in drawn["data"]
        if trace.get("meta") != CLASSROOM
    ]
    return {"data": traces, "layout": layout}

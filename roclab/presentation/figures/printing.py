"""A figure as a journal wants it: without what is there to teach, and with the field's words."""

from roclab.language import Translator
from roclab.presentation.figures.style import CLASSROOM, Figure


def fit_to_print(drawn: Figure, _: Translator, *, sensitivity: bool) -> Figure:
    """With `sensitivity`, the rates on the axes have their names in medicine."""
    titles = {
        _("TPR (recall)"): _("Sensitivity") if sensitivity else _("True positive rate"),
        _("FPR (false alarms)"): _("1 − specificity") if sensitivity else _("False positive rate"),
        _("PPV (precision)"): _("Positive predictive value") if sensitivity else _("Precision"),
    }
    layout = dict(drawn["layout"])
    for side in ("xaxis", "yaxis"):
        title = layout[side].get("title", {})
        if title.get("text") in titles:
            layout[side] = layout[side] | {"title": title | {"text": titles[title["text"]]}}
    labels = layout.get("annotations", ())
    layout["annotations"] = [label for label in labels if label.get("name") != CLASSROOM]
    return {"data": [t for t in drawn["data"] if t.get("meta") != CLASSROOM], "layout": layout}

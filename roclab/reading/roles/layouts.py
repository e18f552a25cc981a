"""The layouts of known tools, which are tried before any general rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from roclab.language import Message, Verbatim
from roclab.reading.roles.findings import Finding, Findings
from roclab.reading.table.column import Column


@dataclass(frozen=True)
class Layout:
    """Patterns for whole titles. A file has the layout if it has a column for each of them.

    `truth` may use the groups of `predicted`. Left empty, a role goes to the general rules.
    A `delimiter` is given where the titles alone are too common to tell the tool.
    """

    tool: str
    predicted: str
    scores: str = ""
    truth: str = ""
    unused: str = ""
    delimiter: str | None = None


LAYOUTS = (
    Layout("PyCaret", "prediction_label", scores="prediction_score(_.+)?"),
    Layout("Weka", "predicted", scores="prediction", truth="actual", unused="inst#"),
    Layout("Spark ML", "prediction", scores="probability", truth="label", unused="rawPrediction"),
    Layout("ML.NET", "PredictedLabel", scores="Probability", truth="Label", unused="Score"),
    Layout("H2O", "predict", scores=r"p\d+"),
    Layout("caret", "pred", truth="obs", unused="Resample"),
    Layout("tidymodels", r"\.pred_class", scores=r"\.pred_(?!class$).+"),
    Layout("KNIME", r"Prediction \((.+)\)", scores=r"P \(.+=.+\)", truth=r"\1"),
    Layout("RapidMiner", r"prediction\((.+)\)", scores=r"confidence\(.+\)", truth=r"\1"),
    Layout("BigML", r"(.+) \(predicted\)", scores="confidence", truth=r"\1"),
    Layout("Azure ML", "Scored Labels", scores="Scored Probabilities.*"),
    Layout("LIBSVM", "labels", scores=r"-?\d+", delimiter=" "),
)


def written_by_a_known_tool(findings: Findings) -> Iterator[Finding]:
    for layout in LAYOUTS:
        if found := _findings(layout, findings):
            yield from found
            return


def _findings(layout: Layout, findings: Findings) -> list[Finding]:
    def titled(pattern: str) -> list[Column]:
        return [c for c in findings.table.columns if pattern and re.fullmatch(pattern, c.title)]

    predicted = [column for column in titled(layout.predicted) if column.classes]
    if len(predicted) != 1 or layout.delimiter not in (None, predicted[0].delimiter):
        return []
    truth = titled(re.escape(re.sub(layout.predicted, layout.truth, predicted[0].title)))
    scores, unused = [c for c in titled(layout.scores) if c.is_numeric], titled(layout.unused)
    wanted = ((layout.truth, truth), (layout.scores, scores), (layout.unused, unused))
    if any(pattern and not columns for pattern, columns in wanted):
        return []
    reason = Message("It has this role in the files of {tool}.", tool=Verbatim(layout.tool))
    return [
        *(Finding(c, "truth", reason) for c in truth[:1] if c in findings.may_be_truth),
        *(Finding(c, "predicted", reason) for c in predicted if c in findings.may_be_predicted),
        *(Finding(c, "score", reason) for c in scores if c in findings.may_be_score),
        *(Finding(column, "unused", reason) for column in unused),
    ]

"""Each rule for a column's role, on a table in which it is the one that decides."""

import pytest

from roclab.reading import Choices, read_table, roles
from roclab.reading.assembly.other_file import join
from roclab.reading.roles.findings import Findings
from roclab.reading.roles.layouts import LAYOUTS
from tests.command import MANY, rows

RULES = {rule.__name__: rule for rule in (*roles.UP_TO_THE_TRUTH, *roles.AFTER_THE_TRUTH)}


def table(header, template, classes="01"):
    return f"{header}\n{rows(template, classes, MANY)}"


EXAMPLES = {
    "chosen_by_the_user": (table("a,b,c", "{y},{s},{r}"), {"c": "score"}, Choices(score=("c",))),
    "written_by_a_known_tool": (
        table("Label,Score,Probability,PredictedLabel", "{y},-{r},{s},{p}"),
        {
            "Label": "truth",
            "Score": "unused",
            "Probability": "score",
            "PredictedLabel": "predicted",
        },
    ),
    "mostly_empty": (
        table("y_true,y_score,mean score", "{y},{s},").replace(",\n", ",0.49\n", 1),
        {"mean score": "unused"},
    ),
    "tells_cases_apart": (
        table(",N.º,file,y_true,y_score", "{i},{i}0,a{i}.png,{y},{s}"),
        {"1": "id", "N.º": "id", "file": "id"},
    ),
    "keeps_records": (
        table("fold,loss,y_true,pred_focal_loss", "{p},{r},{y},{p}"),
        {"fold": "unused", "loss": "unused"},
    ),
    "ranks_its_guesses": (
        "Label,#1 Class,#1 Score,#2 Class,#2 Score\n0,0,.6,1,.3\n1,2,.5,1,.4\n2,2,.8,0,.1\n",
        {"#1 Class": "predicted", "#1 Score": "score", "#2 Class": "unused", "#2 Score": "unused"},
    ),
    "label_beside_its_score": (
        table("Purchase,label,score", "{y},{p},{sure}"),
        {"label": "predicted"},
    ),
    "one_hot_truth": (
        "cat,dog,owl,p_cat,p_dog,p_owl\n1,0,0,.6,.3,.1\n0,1,0,.5,.4,.1\n0,0,1,.1,.1,.8\n",
        {"cat": "truth", "dog": "truth", "owl": "truth"},
    ),
    "named_as_the_truth": (table("churn,Label,churn_prob", "{p},{y},{s}"), {"Label": "truth"}),
    "has_the_classes_of_the_outputs": (
        table("Gerçek,Tahmin,Oran", "{y},{p},{s}"),
        {"Gerçek": "truth"},
    ),
    "describes_a_prediction": (
        table("y_true,pred,pred_error,pred_time,score,score_bin", "{y},{p},{right},{r},{s},{p}"),
        {"pred_error": "unused", "pred_time": "unused", "score_bin": "unused"},
    ),
    "answers_the_truth": (
        table("id,target", "{i},{s}"),
        {"target": "score"},
        Choices(),
        table("id,target", "{i},{y}"),
    ),
    "named_as_predicted": (
        table("y_true,pred_svm_sigmoid,Pred_Decision_Tree,pred_time_net", "{y},{p},{y},{p}"),
        dict.fromkeys(["pred_svm_sigmoid", "Pred_Decision_Tree", "pred_time_net"], "predicted"),
    ),
    "has_the_classes_of_the_truth": (
        table("y,tree,forest", "{y},{p},{y}"),
        {"tree": "predicted", "forest": "predicted"},
    ),
    "is_a_constant_baseline": (
        "y,zero,tree\n0,0,0\n1,0,2\n2,0,1\n2,0,2\n1,0,1\n",
        {"zero": "predicted"},
    ),
    "feature_named_like_a_score": (
        table("CreditScore,y_true,y_prob", "6{i}0,{y},{s}"),
        {"CreditScore": "unused"},
    ),
    "is_the_rest_of_a_score": (
        table("y_true,prob_churn,prob_no_churn", "{y},{s},{r}"),
        {"prob_no_churn": "unused"},
    ),
    "is_worked_out_from_a_score": (
        table("y_true,prob,prob_std", "{y},{s},0.0{i}"),
        {"prob_std": "unused"},
    ),
    "is_not_behind_the_labels": (
        table("y_true,y_pred,risk_score", "{y},{p},0.{i}"),
        {"risk_score": "unused"},
    ),
    "repeats_a_score": (
        table("y_true,logit,prob,max_prob", "{y},-{r},{s},{sure}"),
        {"logit": "unused", "max_prob": "unused"},
    ),
    "named_as_a_score": (table("y_true,x1,prob_logit", "{y},{r},{s}"), {"prob_logit": "score"}),
    "holds_the_only_numbers": (table("y_true,age,risk", "{y},4{i}0,{s}"), {"risk": "score"}),
    "follows_a_score": (table("y_true,score,Tahmin", "{y},{s},{p}"), {"Tahmin": "predicted"}),
    "counts_the_cases": (
        "y_true,y_pred,count\n0,0,4\n0,1,2\n1,0,1\n1,1,3\n",
        {"count": "frequency"},
    ),
}


def decided_by(name, text, choices=None, answers=None):
    """Run the rules up to the one named, and give the roles that it adds."""
    read = read_table("a.csv", text.encode())
    lined_up = answers and join(read, read_table("b.csv", answers.encode()), None).answers
    findings = Findings(read, choices or Choices(), lined_up)
    for rule in RULES.values():
        before = set(findings.found)
        findings.add(rule(findings))
        if rule is RULES[name]:
            break
    added = [column for column in read.columns if column in findings.found.keys() - before]
    return {column.name: findings.found[column].role for column in added}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    text, expected, *more = EXAMPLES[rule]
    assert decided_by(rule, text, *more) == expected


HEADERS = {
    "PyCaret": "y,prediction_label,prediction_score",
    "Weka": "actual,predicted,prediction,inst#",
    "Spark ML": "label,prediction,probability,rawPrediction",
    "ML.NET": "Label,PredictedLabel,Probability,Score",
    "H2O": "y,predict,p1",
    "caret": "obs,pred,yes,Resample",
    "tidymodels": "y,.pred_class,.pred_1",
    "KNIME": "paid (y/n),Prediction (paid (y/n)),P (paid (y/n)=1)",
    "RapidMiner": "paid,prediction(paid),confidence(1)",
    "BigML": "paid,paid (predicted),confidence",
    "Azure ML": "y,Scored Labels,Scored Probabilities",
    "LIBSVM": "y,labels,1",
}


@pytest.mark.parametrize("tool", [layout.tool for layout in LAYOUTS])
def test_a_known_layout_is_read_and_named(command, tool):
    more = ",{i}" * (HEADERS[tool].count(",") - 2)
    text = f"{HEADERS[tool]}\n" + rows(
        "{y},{p},{s}" + more, ("no", "yes") if tool == "caret" else "01"
    )
    text = text.replace(",", " ") if tool == "LIBSVM" else text
    command.check_usual_answer(text)
    truth, predicted, score, *_ = command.result(text)["reading"]
    assert [each["role"] for each in (truth, predicted, score)] == ["truth", "predicted", "score"]
    assert tool in predicted["reason"]

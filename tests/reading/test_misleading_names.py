"""A name that misleads gives the right result, a warning or a question."""

import json

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, roc_auc_score

from tests.reading.made_up import (
    ACTUAL,
    FLAG,
    KIND,
    PREDICTED,
    SCORE,
    SECOND,
    SHARE,
    SIZE,
    THIRD,
    VECTORS,
    csv,
    named,
)

AUC = pytest.approx(roc_auc_score(ACTUAL, SCORE))
ACCURACY = pytest.approx(accuracy_score(ACTUAL, PREDICTED))


@pytest.mark.parametrize("name", ["Decision Tree", "Logit", "SVM (sigmoid)", "Max Margin"])
def test_a_score_word_in_one_models_name_hides_no_other(command, name):
    scores = {name: SCORE, "Random Forest": SECOND, "SVM": THIRD}
    result = command.result(csv({"y_true": ACTUAL, **scores}))
    expected = [roc_auc_score(ACTUAL, each) for each in scores.values()]
    assert [model["auc"] for model in result["models"]] == pytest.approx(expected)
    assert result["warnings"] == []

    guesses = {model: (each >= 0.5).astype(int) for model, each in scores.items()}
    expected = [accuracy_score(ACTUAL, each) for each in guesses.values()]
    for classes in ("0", "1"), ("no", "yes"):
        columns = {key: named(each, classes) for key, each in {"y_true": ACTUAL, **guesses}.items()}
        models = command.result(csv(columns))["models"]
        assert [model["accuracy"] for model in models] == pytest.approx(expected)


def test_the_direction_of_one_score_hides_no_other(command):
    text = csv({"y_true": ACTUAL, "a": SCORE, "b": 1 - SECOND, "c": THIRD})
    models = command.result(text, "--lower", "b")["models"]
    expected = [roc_auc_score(ACTUAL, each) for each in (SCORE, SECOND, THIRD)]
    assert [model["auc"] for model in models] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["credit_score", "quality_score", "prob_true"])
def test_a_score_of_something_else_does_not_overrule_the_labels(command, name):
    text = csv({"y_true": ACTUAL, "y_pred": PREDICTED, name: SHARE})
    assert (command.model(text)["accuracy"], command.model(text)["auc"]) == (ACCURACY, None)
    assert f'Not used: "{name}"' in command.warnings(text)


@pytest.mark.parametrize(
    "more",
    [
        {"decision": PREDICTED},
        {"y_pred": PREDICTED, "prob_std": SHARE / 9},
        {"brier_score": (SCORE - ACTUAL) ** 2},
        {"top2_margin": abs(2 * SCORE - 1)},
        {"prob_no_churn": 1 - SCORE},
        {"payment_method": named(FLAG, ("card", "cash")), "fold": np.arange(SIZE) % 4},
    ],
    ids=" ".join,
)
def test_what_goes_with_a_score_is_no_second_model(command, more):
    text = csv({"y_true": ACTUAL, **more, "prob_churn": SCORE})
    assert (command.model(text)["auc"], command.warnings(text)) == (AUC, "")


def test_a_decision_is_the_prediction_beside_a_confidence_or_a_text(command):
    columns = {"y_true": ACTUAL, "decision": PREDICTED}
    assert command.model(csv({**columns, "confidence": np.maximum(SCORE, 1 - SCORE)}))["auc"] == AUC
    assert command.model(csv({**columns, "raw_text": "so long"}))["accuracy"] == ACCURACY


def test_a_model_named_like_a_measure_is_not_lost_in_silence(command):
    text = csv({"y_true": ACTUAL, "prob_gini": SECOND, "prob_entropy": SCORE})
    assert command.result(text)["models"][1]["auc"] == AUC
    text = csv({"y_true": ACTUAL, "prob": SECOND, "prob_entropy": SCORE})
    assert 'Not used: "prob_entropy"' in command.warnings(text)


def test_no_is_a_class_only_beside_yes(command):
    text = csv({"y_true": named(ACTUAL), "prob_no_weight": SCORE})
    assert (command.model(text)["auc"], command.warnings(text)) == (AUC, "")
    text = csv({"y_true": named(ACTUAL), "prob_yes_rf": SCORE, "prob_no_rf": 1 - SCORE})
    assert command.model(text, "--positive", "no")["auc"] == AUC


@pytest.mark.parametrize(
    ("columns", "doubted", "flag"),
    [
        ({"y_true": ACTUAL, "humidity": SHARE, "rf": SCORE}, "humidity", "--score"),
        ({"y_true": ACTUAL, "smoker": FLAG, "rf": PREDICTED}, "smoker", "--predicted"),
        ({"y_true": ACTUAL, "risk_score": SHARE, "y_prob": SCORE}, "risk_score", "--score"),
        ({"y_true": ACTUAL, "y_pred": FLAG, "y_prob": SCORE}, "y_prob", "--score"),
        ({"smoker": FLAG, "y_score": SCORE}, "smoker", "--truth"),
        ({"smoker": FLAG, "Recurred": named(ACTUAL), "y_pred": PREDICTED}, "smoker", "--truth"),
        ({"category": FLAG, "Recurred": ACTUAL, "y_pred": PREDICTED}, "category", "--truth"),
    ],
)
def test_a_role_that_the_values_do_not_bear_out_is_doubted(command, columns, doubted, flag):
    (warning,) = (w for w in command.result(csv(columns))["warnings"] if "was taken as" in w)
    assert f'"{doubted}"' in warning
    assert flag in warning
    assert "was taken as" not in command.warnings(csv(columns), flag, doubted)


@pytest.mark.parametrize(
    "output", [{"prediction": named(PREDICTED)}, {"prob": SCORE}], ids=" ".join
)
def test_a_truth_with_a_name_of_its_own_is_asked_for(command, output):
    response = named(KIND, ("good", "fair", "poor"))
    text = csv({"Response": response, "Recurred": named(ACTUAL), **output})
    assert '"Recurred". Name the column of actual classes with --truth' in command.refusal(text)
    assert command.model(text, "--truth", "Recurred")["accuracy"] == ACCURACY


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, "ab") for name in ("model_name", "method", "Algorithm", "set", "model_id")),
        ("is_train", "01"),
        ("part", ("train", "test")),
    ],
)
def test_stacked_rows_are_told_by_their_column(command, name, values):
    text = csv({name: named(FLAG, tuple(values)), "y_true": ACTUAL, "y_score": SCORE})
    assert f'"{name}" has several values' in command.warnings(text)


def test_stacked_rows_are_told_by_their_repeated_cases(command):
    who = np.repeat(["ana", "ben"], SIZE)
    text = csv({"who": who, "y_true": np.tile(ACTUAL, 2), "y_score": [*SCORE, *SECOND]})
    assert '"who" has several values' in command.warnings(text)


def test_probabilities_sorted_by_size_are_doubted(command):
    def records(vectors):
        pairs = zip(KIND.tolist(), vectors.tolist(), strict=True)
        return "".join(json.dumps({"label": y, "probs": each}) + "\n" for y, each in pairs)

    falling = -np.sort(-VECTORS)
    tops = {f"top{place + 1}_prob": falling[:, place] for place in range(3)}
    vectors = csv({"label": KIND, "probs": falling.tolist()})
    for text in records(falling), vectors, csv({"label": KIND + 1, **tops}):
        assert "sorted by size" in command.warnings(text)
    assert command.warnings(records(VECTORS)) == ""


def test_classes_that_are_off_by_one_are_doubted(command):
    guesses = VECTORS.argmax(axis=1)
    assert "off by one" in command.warnings(csv({"y_true": KIND + 1, "y_pred": guesses}))
    assert "off by one" in command.warnings(csv({"y_true": KIND, "y_pred": guesses + 1}))
    assert command.warnings(csv({"y_true": KIND, "y_pred": np.maximum(guesses, 1)})) == ""


@pytest.mark.parametrize("classes", [("nein", "ja"), ("Non", "Oui"), ("FAUX", "VRAI")])
def test_yes_is_positive_in_other_languages(command, classes):
    assert command.model(csv({"y_true": named(ACTUAL, classes), "score": SCORE}))["auc"] == AUC

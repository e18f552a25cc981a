"""Costs, held-out cases, the rates to expect on new cases, and the table of a study."""

import shlex

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, norm

import roclab
from roclab.api.choices import to_command, to_keywords
from roclab.evaluation.resampling import RuleResampler
from tests.markers import counted, markers, youden

FIRST, LATER = markers(), markers(seed=1)


def evaluated(data=FIRST, **keywords):
    return roclab.evaluate(data, language="en", **keywords)


def test_on_new_cases_removes_over_half_of_the_optimism():
    random, ill = np.random.default_rng(24), np.repeat([1, 0], 30)
    before, after = [], []
    for _ in range(60):
        scores = random.normal(size=60) + ill
        model = roclab.evaluate(y_true=ill, y_score=scores, best="youden").to_dict()["models"][0]
        true = (norm.sf(model["threshold"] - 1) + norm.cdf(model["threshold"])) / 2
        before.append(model["balanced_accuracy"] - true)
        after.append(model["on_new_cases"]["balanced_accuracy"] - true)
    assert np.mean(before) > 0.03
    assert abs(np.mean(after)) < np.mean(before) / 2


def test_the_rates_to_expect_stand_beside_the_files_in_place_of_a_note():
    report = evaluated(score="score_sharp", best="youden")
    rates = report.tables["rates"]
    assert (
        rates.filter(like="Balanced", axis=0).eval("`To expect on new cases` < `This file`").all()
    )
    assert "flatters" not in str(report)
    assert evaluated(score="score_sharp").to_dict()["models"][0]["on_new_cases"] is None


def test_with_costs_the_cheaper_model_leads():
    costs = {
        name: (each["fp"] + 10 * each["fn"]) / len(FIRST)
        for name in ("score_sharp", "score_wary")
        if (each := counted(FIRST, name, 0.5))
    }
    assert costs["score_wary"] < costs["score_sharp"]
    assert evaluated().to_dict()["notes"][0].startswith('"score_sharp" leads')
    result = evaluated(cost_fn=10).to_dict()
    assert {each["name"]: each["cost"] for each in result["models"]} == pytest.approx(costs)
    assert result["notes"][0].startswith('"score_wary" leads "score_sharp" in Cost')
    assert "in AUC" in evaluated(cost_fn=10, rank_by="auc").to_dict()["notes"][0]


def test_no_verdict_tests_a_rate_at_a_tuned_threshold():
    report = evaluated(best="youden")
    result = report.to_dict()
    assert f"DeLong's test, p = {result['comparisons'][0]['delong']['p']:.3f}" in result["notes"][0]
    assert "McNemar" not in str(report)
    assert "permutation" not in str(report)


def test_held_out_cases_are_counted_at_each_models_threshold_and_give_the_verdict():
    result = evaluated(best="youden", held_out=LATER).to_dict()
    for model in result["models"]:
        expected = counted(LATER, model["name"], youden(FIRST, model["name"]))
        assert model["held_out"]["counts"] == expected
    assert result["notes"][0].startswith("On the held-out cases:")
    assert "permutation test" in result["notes"][0]


def test_a_rule_sees_the_validation_rows_and_the_test_rows_are_held_out():
    both = pd.concat([FIRST.assign(split="validation"), LATER.assign(split="test")])
    model = evaluated(both.reset_index(drop=True), best="youden").to_dict()["models"][0]
    assert model["threshold"] == youden(FIRST, "score_sharp")
    assert model["held_out"]["counts"] == counted(LATER, "score_sharp", model["threshold"])


def test_the_table_of_a_study_has_each_model_under_its_new_name():
    report = evaluated(
        threshold=0.4, name={"score_sharp": "ferritin"}, clinical=True, prevalence=0.1
    )
    tp, fp, fn, tn = counted(FIRST, "score_sharp", 0.4).values()
    low, high = binomtest(tp, tp + fn).proportion_ci(method="wilson")
    text = str(report)
    assert f"{tp / (tp + fn):.3f} ({low:.3f}–{high:.3f})" in text
    assert 'positive when "ferritin" ≥ 0.4' in report.captions["roc"]
    assert report.figures["ferritin/scores"].layout.xaxis.title.text == "ferritin"
    found, alarms = 0.1 * tp / (tp + fn), 0.9 * fp / (fp + tn)
    ppv = report.tables["study"].loc["PPV at a prevalence of 10.0%", "ferritin"]
    assert ppv == pytest.approx(found / (found + alarms))
    assert not any(word in text for word in ("Recall", "TPR", "FPR", "Precision"))


@pytest.mark.parametrize(
    ("shift", "word"), [(0.2, "too high"), (-0.2, "too low"), (0, "about right")]
)
def test_calibration_says_which_way_it_is_off(shift, word):
    ill = np.arange(400) % 10 < 3
    result = roclab.evaluate(
        y_true=ill, y_score=np.full(400, 0.3 + shift), calibration=True, language="en"
    )
    assert f"Its probabilities are {word}" in str(result)


def test_the_choices_repeat_a_result_as_keywords_and_as_a_command(command):
    file = command.file(FIRST.to_csv(index=False), "my $markers.csv")
    asked = {"threshold": {"score_wary": 0.7}, "cost_fn": 3, "name": {"score_sharp": "it's; new"}}
    first = evaluated(file, by="site", **asked).to_dict()
    assert evaluated(file, **to_keywords(first["choices"])).to_dict() == first
    words = shlex.split(to_command(first["choices"], [file]))
    assert command.run(*words[1:]).stdout.strip() == str(evaluated(file, by="site", **asked))


def test_held_out_predictions_borrow_the_first_truth_only_for_other_cases():
    first, later = (
        f.assign(id=[f"{n}{i}" for i in f.index]) for n, f in zip("ab", (FIRST, LATER), strict=True)
    )
    outputs, classes = ["id", "score_sharp"], ["id", "y_true"]
    wanted = counted(LATER, "score_sharp", 0.5)
    both = {"truth_from": pd.concat([first, later])[classes], "skip_missing": True}
    found = evaluated(first[outputs], held_out=later[outputs], **both)
    assert found.to_dict()["models"][0]["held_out"]["counts"] == wanted
    by_order = {"truth_from": FIRST[["y_true"]], "held_out": LATER[["score_sharp"]]}
    with pytest.raises(roclab.InputError, match="held_out_truth"):
        evaluated(FIRST[["score_sharp"]], **by_order)
    found = evaluated(FIRST[["score_sharp"]], held_out_truth=LATER[["y_true"]], **by_order)
    assert found.to_dict()["models"][0]["held_out"]["counts"] == wanted


def test_bands_cut_a_column_of_many_numbers_into_fifths():
    aged = FIRST.assign(age=np.arange(200))
    found = evaluated(aged, score="score_sharp", by="age", bands=True).to_dict()
    expected = [
        counted(aged[start : start + 40], "score_sharp", 0.5) for start in range(0, 200, 40)
    ]
    assert [group["counts"] for group in found["models"][0]["groups"]] == expected
    assert "--bands" in found["choices"]


def test_saving_again_draws_no_resample_again(tmp_path, monkeypatch):
    report = evaluated(score="score_sharp", best="youden", bootstrap=True)
    report.save(tmp_path / "first.xlsx")
    monkeypatch.delattr(RuleResampler, "draw")
    report.save(tmp_path / "second.html")
    assert "The rule&#39;s θ" in (tmp_path / "second.html").read_text("utf-8")

import pandas as pd
import pytest

TABLE = [[5, 1, 0], [2, 7, 3], [0, 4, 9]]
TURNED = [list(column) for column in zip(*TABLE, strict=True)]
FRAME = pd.DataFrame(TABLE, list("abc"), list("abc"))
ACTUAL, PREDICTED = (
    FRAME.stack().index.get_level_values(at).repeat(FRAME.stack()) for at in (0, 1)
)


@pytest.mark.parametrize(
    "text",
    [
        FRAME.to_csv(),
        FRAME.to_csv(index=False),
        FRAME.to_csv(index=False, header=False),
        FRAME[["c", "a", "b"]].to_csv(),
        pd.DataFrame(TABLE).to_csv(),
        pd.DataFrame(TABLE).to_csv(index=False),
        pd.DataFrame(TABLE, [1, 2, 10], [1, 2, 10]).to_csv(),
        FRAME.replace(0, "").to_csv(),
    ],
)
def test_a_square_table_needs_to_be_told_its_axes(command, text):
    assert "--rows" in command.refusal(text)
    assert command.model(text, "--rows", "actual")["matrix"]["table"] == TABLE
    assert command.model(text, "--rows", "predicted")["matrix"]["table"] == TURNED


@pytest.mark.parametrize(
    "text",
    [
        FRAME.to_csv(index_label="actual \\ predicted"),
        FRAME.T.to_csv(index_label="Predicho/Real"),
        FRAME.add_prefix("true_", axis=0).add_prefix("pred_", axis=1).to_csv(),
        pd.crosstab(pd.Series(ACTUAL, name="y_true"), pd.Series(PREDICTED), margins=True).to_csv(),
        FRAME.stack().rename_axis(["actual", "predicted"]).to_csv(header=["count"]),
    ],
)
def test_a_table_that_names_its_axes_is_read_unasked(command, text):
    assert command.model(text)["matrix"] == {"labels": list("abc"), "table": TABLE}


def test_two_cases_are_not_a_matrix(command):
    assert command.model("y_true,y_pred\n1,1\n0,1\n")["accuracy"] == 0.5


def test_shares_are_not_counts(command):
    assert "must hold counts" in command.refusal(",a,b\na,0.9,0.1\nb,0.2,0.8\n", "--rows", "actual")

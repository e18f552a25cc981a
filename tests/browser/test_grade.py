"""The Grade page, from its example to a class of one's own."""

import io
import zipfile

from playwright.sync_api import expect

from tests.command import Command
from tests.grading.made_up import IDS, SCORES, TRUTH, WORK, run, table, zipped


def test_a_class_is_graded_and_downloaded_as_by_the_command(visit, tmp_path):
    command = Command(tmp_path)
    dashboard = visit("grade")
    page = dashboard.page
    names = page.get_by_test_id("leaderboard").locator("tbody th")
    expect(page.get_by_test_id("data-line")).to_contain_text("Example")
    expect(names.first).to_have_text("student1")
    for width, buttons in ((390, 2), (1366, 0)):  # They stand in for the folded sidebar's boxes.
        page.set_viewport_size({"width": width, "height": 768})
        expect(page.locator("[data-add-file]:visible")).to_have_count(buttons)

    dashboard.drop("key.csv", TRUTH)
    expect(dashboard.main).to_contain_text("Give students the template")
    blank = dashboard.download(page.get_by_role("button", name="Template for students"))
    assert blank.decode("utf-8-sig").split() == ["id,prediction,prob_1", *(f"{n},," for n in IDS)]
    files = {"Bo_1_assignsubmission_file/a.csv": table(id=IDS, score=SCORES)}
    files["<i>Cy_2_assignsubmission_file/a.csv"] = WORK + "999,0\n"
    dashboard.upload(("course.zip", zipped(files)), box="submissions")
    expect(names).to_have_text(["Bo", 'Baseline: always "0"'])
    expect(page.get_by_role("row").filter(has_text="<i>Cy")).to_contain_text("Unknown ids")
    dashboard.drop("late.csv", TRUTH)
    expect(names.first).to_have_text("late")
    expect(page.get_by_test_id("data-line")).to_contain_text('"course.zip", "late.csv"')

    dashboard.choose("Rank by", "AUC")
    expect(page.get_by_test_id("verdict")).to_contain_text(
        'First in AUC: "Bo", with 0.875'
    )  # 28 of 32 pairs.
    got = dashboard.download(page.get_by_role("button", name="Download grades and feedback"))
    out = command.folder / "out"
    given = command.file(zipped(files), "course.zip"), command.file(TRUTH, "late.csv")
    run(command, *given, "--rank-by", "auc", "-o", out)
    with zipfile.ZipFile(io.BytesIO(got)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.*")
        }
    for_moodle = dashboard.download(page.get_by_role("button", name="Feedback for Moodle"))
    assert for_moodle == (out / "moodle-feedback.zip").read_bytes()


def test_a_download_waits_for_what_was_typed_just_before(visit):
    dashboard = visit("grade")
    dashboard.page.get_by_role("textbox", name="θ").fill("0.83")
    got = dashboard.download(dashboard.page.get_by_role("button", name="Download grades"))
    with zipfile.ZipFile(io.BytesIO(got)) as archive:
        assert "≥ 0.83" in archive.read("feedback/feedback-student1.html").decode()

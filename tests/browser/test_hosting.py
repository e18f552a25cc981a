"""A server that is left running: its memory, its returning visitors and their reloads."""

import json
from urllib.parse import urljoin

from playwright.sync_api import expect

from benchmarks.visitor import Visitor
from roclab.views.web.files import STAND_INS
from tests.browser.dashboard import EMPTY
from tests.browser.server import CLOUD, STREAMLIT, serving
from tests.command import COUNTS, rows

FILE = ("mine.csv", "y_true,y_score\n" + rows("{y},{s}", ("0", "1")))
FETCHED = """performance.getEntriesByType('resource')
    .filter(each => each.name.includes('/roclab/')).map(each => each.transferSize)"""


def test_a_returning_visitor_fetches_no_script_again(visit):
    first = visit(own_browser=True)
    assert sum(first.page.evaluate(FETCHED)) > 1e6
    first.page.goto(first.page.url + "&again")
    first.settle()
    assert set(first.page.evaluate(FETCHED)) == {0}


def test_the_first_screens_modules_are_preloaded_in_the_page_and_not_in_a_report(visit):
    app = visit("?example=dozen")
    ahead = app.page.locator("[rel=modulepreload][fetchpriority=low]")
    links = ahead.evaluate_all("all => all.map(l => l.href)")
    fetched = app.page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    later = {name for name in fetched if name.endswith(".js")} - set(links)
    assert {name.split("/")[-1].split(".")[0] for name in later} == {"plotly", *STAND_INS}
    imports = json.loads(app.page.locator("[type=importmap]").text_content())["imports"]
    replaced = [urljoin(app.page.url, imports[name]) for name in STAND_INS]
    assert [address in links for address in replaced] == [True, True]
    app.press("Export")
    report = app.download(app.page.get_by_role("button", name="Report"))
    assert (b"</head>" in report, b"modulepreload" in report) == (True, False)


def test_visitors_do_not_see_each_others_files(visit, server):
    with Visitor(server.url) as other:
        example = other.true_positives
        app = visit(EMPTY)
        app.upload(FILE)
        app.expect_counts(COUNTS)
        with Visitor(server.url) as later:
            assert later.true_positives == example
        other.upload(FILE[0], ("y_true,y_score\n" + rows("{y},{s}", ("1", "0"))).encode())
        assert other.true_positives == 1
        app.page.get_by_text("ES", exact=True).click()  # The server counts again.
        expect(app.main).to_contain_text("Matriz de confusión")
        app.expect_counts(COUNTS)


def test_a_reload_asks_first_and_then_says_what_it_cost(visit):
    app, asked = visit(), []

    def leave(dialog):
        asked.append(dialog.type)
        dialog.accept()

    def reload():
        app.slider.click()  # A browser asks only after the page has been used.
        app.page.reload()
        app.settle()

    app.page.on("dialog", leave)
    reload()
    assert asked == []
    app.upload(FILE)
    app.expect_counts(COUNTS)
    reload()
    assert asked == ["beforeunload"]
    expect(app.main).to_contain_text("Add the file again")
    expect(app.slider).to_have_count(0)
    expect(visit(app.page.url).slider).to_be_visible()  # A link carries no such notice.
    app.upload(FILE)
    app.expect_counts(COUNTS)
    expect(app.main).not_to_contain_text("Add the file again")


def test_a_file_too_large_for_the_budget_among_a_hosts_secrets_is_refused_in_words(visit, tmp_path):
    (secrets := tmp_path / "secrets.toml").write_text('ROCLAB_MEMORY_MB = "400"')
    with serving(*STREAMLIT, f"--secrets.files={secrets}", "--server.port", **CLOUD) as server:
        app = visit(server.url)
        for copies, words in (130, "no memory free for"), (25, "too little memory to finish"):
            large = tmp_path / f"{copies}.csv"
            large.write_bytes(b"y_true,y_score\n" + b"1,0.7\n0,0.3\n" * 100_000 * copies)
            app.page.locator(".st-key-shown-files input[type=file]").set_input_files(large)
            expect(app.main).to_contain_text(words, timeout=60_000)
            expect(app.slider).to_have_count(0)
            with Visitor(server.url) as other:
                other.upload(FILE[0], FILE[1].encode())
                assert other.true_positives == COUNTS["tp"]
            app.page.get_by_role("button", name=f"Remove {large.name}").click()
            app.settle()
        assert "Traceback" not in server.log.read_text("utf-8")

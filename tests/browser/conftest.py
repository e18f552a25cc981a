import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.dashboard import DRAWN, SAMPLES, Dashboard
from tests.browser.server import CLASSROOM, CLOUD, serving

expect.set_options(timeout=20_000)
CLIPBOARD = ["clipboard-read", "clipboard-write"]
FLAGS = (
    "--process-per-site",  # For `kept_tab_for`.
    # No other host can be reached.
    f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # With streaming, each tab parses again what the process has compiled. And no tab lives long
    # enough to repay the optimising compilers. Rarer, plainer collections save another tenth.
    "--js-flags=--no-script-streaming --max-opt=1 --no-flush-bytecode --min-semi-space-size=64 "
    "--single-threaded-gc",
)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
                "The browser tests need Chromium: run `make browser`."
            )
        yield chromium.launch(playwright, *FLAGS)


@pytest.fixture(scope="package")
def server(browser):
    with serving(**CLOUD) as started:
        yield started


@pytest.fixture(scope="package")
def kept_tab_for(browser, server):
    """Gives the tab that is kept open in the browser context with some options.

    New tabs share its process, which has compiled Streamlit and Plotly. That more than halves the
    time that a page takes to open. An `offline` context is for pages on disk.
    """

    @cache
    def tab_with(**options):
        tab = browser.new_context(permissions=CLIPBOARD, **options).new_page()
        tab.goto(SAMPLES.as_uri() if "offline" in options else server.url + "_stcore/health")
        return tab

    return tab_with


@pytest.fixture(scope="package")
def page_on_disk(tmp_path_factory):
    """One path for every page that is opened from disk, since Plotly is compiled for each path."""
    return tmp_path_factory.mktemp("alone") / "page.html"


@pytest.fixture
def visit(browser, server, kept_tab_for, page_on_disk):
    """Opens a page as a new visitor. Any error, or any request to another host, fails the test.

    `options` are those of a browser context. An `own_browser` shares no cookie or cache.
    A page on disk has no network, and one that is given as a `Path` has no other file beside it.
    """
    opened, faults = [], []
    logged = len(server.log.read_text("utf-8"))

    def open_page(
        address="", size=(1366, 768), color_scheme="light", locale="", own_browser=False, **options
    ):
        if isinstance(address, Path):
            address = shutil.copy(address, page_on_disk).as_uri()
        url = address if "://" in address else server.url + address
        origin = "/".join(url.split("/")[:3]) + "/"
        if url.startswith("file:"):
            options["offline"] = True
        if own_browser:
            page = browser.new_page(**options)
        else:
            kept_tab_for(**options).evaluate("localStorage.clear()")
            page = kept_tab_for(**options).context.new_page()
        opened.append(page)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(color_scheme=color_scheme)
        if locale:
            page.context.new_cdp_session(page).send(
                "Emulation.setUserAgentOverride", {"userAgent": "", "acceptLanguage": locale}
            )

        def note_other_host(request):
            if request.url.startswith("http") and not request.url.startswith(origin):
                faults.append(request.url)

        page.on("request", note_other_host)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url)
        if url.startswith("http"):
            Dashboard(page).settle()
        else:
            page.wait_for_function(DRAWN)
        return Dashboard(page)

    yield open_page
    for each in opened:
        each.close()
    assert faults == []
    assert "Traceback" not in server.log.read_text("utf-8")[logged:]

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.dashboard import DRAWN, Dashboard
from tests.browser.server import serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
                "The browser tests need Chromium: run `make browser`."
            )
        yield chromium.launch(playwright)


@pytest.fixture(scope="package")
def server(browser):
    with serving() as started:
        yield started


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. Any error, or any request to another host, fails the test."""
    contexts, faults = [], []
    logged = len(server.log.read_text("utf-8"))

    def open_page(address="", size=(1366, 768), **options):
        url = address if "://" in address else server.url + address
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        origin = "/".join(url.split("/")[:3]) + "/"

        def block(route):
            faults.append(route.request.url)
            route.abort()

        context.route(
            lambda asked: asked.startswith("http") and not asked.startswith(origin), block
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url)
        if url.startswith("http"):
            Dashboard(page).settle()
        else:
            page.wait_for_function(DRAWN)
        return Dashboard(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
    assert "Traceback" not in server.log.read_text("utf-8")[logged:]

"""How long a new visitor waits for the counts, and how much a returning one downloads."""

import statistics
import tempfile
from collections.abc import Iterator

from playwright.sync_api import Browser, Playwright, sync_playwright

from benchmarks.measure import Finding, against, plain_streamlit
from benchmarks.relay import relaying
from tests.browser import chromium
from tests.browser.server import Server, serving

VISITS = 9
# From the start of the navigation to the end of the frame that first shows the element.
CLOCK = """window.shown = new Promise((done, fail) => {
    setTimeout(() => fail(new Error('The page did not show it within 30 s.')), 30000);
    const watcher = new MutationObserver(() => {
        if (!document.querySelector('%s')) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    });
    watcher.observe(document, {subtree: true, childList: true});
})"""


def run() -> Iterator[Finding]:
    least = plain_streamlit("one_line.py")
    with sync_playwright() as playwright, serving() as server, serving(*least) as peer:
        browser = chromium.launch(playwright)
        pages = (server.url, "[data-testid=count-tp][data-value]"), (peer.url, ".stText")
        visits = [[_visit(browser, *page) for page in pages] for _ in range(1 + VISITS)]
        downloaded = _second_visit(playwright, server) / 1e6
    # The very first visit waits for Python's imports.
    ours, plain = map(statistics.median, zip(*visits[1:], strict=True))
    work = "A visitor's first counts over a one-line page"
    yield Finding(work, against(ours, plain), ours / plain, at_most=1.8)
    work = "A returning visitor's download, in MB"
    yield Finding(work, f"{1000 * downloaded:.0f} kB", downloaded, at_most=0.1)


def _visit(browser: Browser, url: str, awaited: str) -> float:
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(CLOCK % awaited)
        page.goto(url)
        return float(page.evaluate("window.shown")) / 1000


def _second_visit(playwright: Playwright, server: Server) -> int:
    """Count the bytes that a browser gets after it was closed and opened again."""
    launch, program = playwright.chromium.launch_persistent_context, chromium.find(playwright)
    with tempfile.TemporaryDirectory() as profile, relaying(server.port) as (url, sizes):
        for _ in range(2):
            sizes.clear()
            with launch(profile, executable_path=program) as browser:
                page = browser.new_page()
                page.goto(url)
                page.wait_for_selector(".main-svg")
                page.wait_for_load_state("networkidle")
    return sum(sizes)

"""How long a new visitor, with an empty cache, waits for the counts and the slider."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import Finding, against, plain_streamlit
from tests.browser import chromium
from tests.browser.server import serving

VISITS = 9
# From the start of the navigation to the end of the frame that first shows the element.
CLOCK = """window.shown = new Promise((done) => {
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
    # The very first visit waits for Python's imports.
    ours, plain = map(statistics.median, zip(*visits[1:], strict=True))
    work = "A visitor's first counts over a one-line page"
    yield Finding(work, against(ours, plain), ours / plain, at_most=2.5)


def _visit(browser: Browser, url: str, awaited: str) -> float:
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(CLOCK % awaited)
        page.goto(url)
        return float(page.evaluate("window.shown")) / 1000

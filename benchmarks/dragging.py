"""How soon a step of the slider is painted, and what a large upload does to the page."""

import statistics
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.measure import Finding, against, as_csv, plain_streamlit, predictions
from tests.browser import chromium
from tests.browser.server import serving

STEPS = 60
REST_MS = 100  # Long enough for Chromium to stop making frames.
_PEER = plain_streamlit("plain_slider.py")


# Both clocks run from the mouse event to the end of the frame that shows its result.
CLOCK = """([event, watched]) => {
    const box = document.querySelector(watched);
    window.painted = new Promise((done, fail) => addEventListener(event, ({timeStamp}) => {
        setTimeout(() => fail(new Error(`${location.pathname} did not change`)), 20000);
        const before = box.textContent;
        const watcher = new MutationObserver(() => {
            if (box.textContent === before) return;
            watcher.disconnect();
            requestAnimationFrame(() => {
                const {port1, port2} = new MessageChannel();
                port1.onmessage = () => done(performance.now() - timeStamp);
                port2.postMessage(0);
            });
        });
        watcher.observe(box, {subtree: true, childList: true, characterData: true});
    }, {once: true, capture: true}));
}"""


def run() -> Iterator[Finding]:
    with sync_playwright() as playwright, serving() as server, serving(*_PEER) as peer:
        browser = chromium.launch(playwright)
        pages, payloads = dict[str, Page](), dict[str, int]()
        for name, rows in (("small", 10**3), ("medium", 10**5), ("large", 10**7)):
            pages[name], payloads[name] = _uploaded(browser, server.url, rows)
        pages["image"] = _opened(browser, server.url + "image")
        pages["decide"] = _uploaded(browser, server.url + "decide", 10**5)[0]
        pages["groups"] = _uploaded(browser, server.url + "groups", 10**5, groups=20)[0]
        drags = {name: _drag(page) for name, page in pages.items()}
        steps = _in_turns(drags | {"plain": _plain_slider(_opened(browser, peer.url))})
        reruns = {name: _rerun(pages[name]) for name in ("small", "large")}
    step, plain = steps["medium"], steps["plain"]
    yield Finding("Drag step, 100,000 rows, over st.slider", against(step, plain), plain / step, 15)
    for work, ours, base, target in (
        ("Drag step, 512 × 512 image over Evaluate", steps["image"], step, 3),
        ("Drag step, Decide over Evaluate", steps["decide"], step, 2),
        ("Drag step, 20 groups over Evaluate", steps["groups"], step, 3),
        ("Drag step, 10 M rows over 1,000", steps["large"], steps["small"], 1.5),
        ("Changing θ on the server, 10 M rows over 1,000", reruns["large"], reruns["small"], None),
    ):
        yield Finding(work, against(ours, base), ours / base, at_most=target)
    large, small = payloads["large"], payloads["small"]
    sizes = f"{large / 1000:.0f} kB against {small / 1000:.0f} kB"
    yield Finding("Payload, 10 M rows over 1,000", sizes, large / small, at_most=1.5)


def _in_turns(works: Mapping[str, Iterator[float]]) -> dict[str, float]:
    """Give each work's median step. They take turns, so a busy moment hurts all alike."""
    times = {name: list[float]() for name in works}
    for _ in range(STEPS):
        for name, work in works.items():
            time.sleep(REST_MS / 1000)
            times[name].append(next(work))
    for work in works.values():
        next(work, None)  # Lets go of the mouse.
    return {name: statistics.median(each) for name, each in times.items()}


def _opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.locator(".main-svg").first.wait_for()
    return page


def _uploaded(browser: Browser, url: str, rows: int, groups: int = 0) -> tuple[Page, int]:
    """Give a page that shows so many rows, and the size of the largest message sent to it."""
    page, sizes = browser.new_page(viewport={"width": 1366, "height": 768}), list[int]()
    page.on(
        "websocket", lambda link: link.on("framereceived", lambda data: sizes.append(len(data)))
    )
    page.goto(url)
    page.get_by_test_id("data-line").wait_for()
    with tempfile.TemporaryDirectory() as folder:
        table = as_csv(*predictions(rows))
        path = Path(folder, "predictions.csv")
        path.write_bytes(_in_groups(table, groups) if groups else table)
        page.locator("input[type=file]").first.set_input_files(path)
        expect(page.get_by_test_id("data-line")).to_contain_text(f"{rows:,}", timeout=300_000)
        page.locator("[data-test-script-state=notRunning]").wait_for()
    page.locator(".main-svg").first.wait_for()
    return page, max(sizes)


def _in_groups(table: bytes, groups: int) -> bytes:
    header, *rows = table.splitlines()
    sited = (b"%s,site%d" % (row, place % groups) for place, row in enumerate(rows))
    return b"\n".join([header + b",site", *sited])


def _rerun(page: Page) -> float:
    entry, times = page.get_by_test_id("threshold-value"), []
    for typed in ("0.1234321", "0.2345432", "0.3456543", "0.4567654", "0.5678765"):
        page.wait_for_timeout(700)
        entry.fill(typed)
        start = time.perf_counter()
        entry.press("Enter")
        page.wait_for_function(f"document.querySelector('[data-value=\"{typed}\"]')")
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def _drag(page: Page) -> Iterator[float]:
    """Time each step of one drag."""
    page.wait_for_timeout(1500)
    box = page.get_by_test_id("threshold-slider").bounding_box()
    assert box
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.25 * box["width"], y)
    page.mouse.down()
    for step in range(1, STEPS + 1):
        page.evaluate(CLOCK, ["pointermove", ":has(> .cell.tp)"])
        page.mouse.move(box["x"] + (0.25 + step / 130) * box["width"], y)
        yield page.evaluate("window.painted") / 1000
    page.mouse.up()


def _plain_slider(page: Page) -> Iterator[float]:
    """Time each release. Both charts change in the same frame, so the first is watched."""
    for step in range(STEPS):
        box = page.get_by_test_id("stSliderThumbValue").locator("..").bounding_box()
        assert box
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + (40 if step % 2 else -40), y, steps=3)
        page.wait_for_timeout(REST_MS)
        page.evaluate(CLOCK, ["pointerup", ".js-plotly-plot"])
        page.mouse.up()
        painted = page.evaluate("window.painted") / 1000
        page.locator("[data-test-script-state=notRunning]").wait_for()
        yield painted

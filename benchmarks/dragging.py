"""How soon a step of the slider is painted, and what a large upload does to the page."""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.measure import Finding, against, as_csv, predictions
from tests.browser import chromium
from tests.browser.server import serving

# Both clocks run from the mouse event to the end of the frame that shows its result.
CLOCK = """([event, watched]) => {
    const box = document.querySelector(watched);
    window.painted = new Promise((done) => addEventListener(event, ({timeStamp}) => {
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
    with sync_playwright() as playwright, serving() as server:
        browser = chromium.launch(playwright)
        small, medium, large = (_uploaded(browser, server.url, n) for n in (10**3, 10**5, 10**7))
        image = _drag(_opened(browser, server.url + "image"))
        plain = _plain_slider(browser)
    step = medium["step"]
    yield Finding("Drag step, 100,000 rows, over st.slider", against(step, plain), plain / step, 15)
    yield Finding(
        "Drag step, 512 × 512 image over Evaluate", against(image, step), image / step, at_most=3
    )
    for work, key, target in (
        ("Drag step", "step", 1.5),
        ("Changing θ on the server", "rerun", None),
    ):
        ours, base = large[key], small[key]
        yield Finding(
            f"{work}, 10 M rows over 1,000", against(ours, base), ours / base, at_most=target
        )
    sizes = f"{large['payload'] / 1000:.0f} kB against {small['payload'] / 1000:.0f} kB"
    yield Finding(
        "Payload, 10 M rows over 1,000", sizes, large["payload"] / small["payload"], at_most=1.5
    )


def _opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.locator(".main-svg").first.wait_for()
    return page


def _uploaded(browser: Browser, url: str, rows: int) -> dict[str, float]:
    page, sizes = browser.new_page(viewport={"width": 1366, "height": 768}), list[int]()
    page.on(
        "websocket", lambda link: link.on("framereceived", lambda data: sizes.append(len(data)))
    )
    page.goto(url)
    page.locator(".main-svg").first.wait_for()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "predictions.csv")).write_bytes(as_csv(*predictions(rows)))
        page.locator("input[type=file]").set_input_files(path)
        expect(page.locator("[data-amount=total]")).to_have_text(f"{rows:,}", timeout=300_000)
    found = {"payload": float(max(sizes)), "step": _drag(page)}
    entry, reruns = page.get_by_test_id("threshold-value"), []
    for typed in ("0.1234321", "0.2345432", "0.3456543", "0.4567654", "0.5678765"):
        page.wait_for_timeout(700)
        entry.fill(typed)
        start = time.perf_counter()
        entry.press("Enter")
        page.wait_for_function(f"document.querySelector('[data-value=\"{typed}\"]')")
        reruns.append(time.perf_counter() - start)
    page.close()
    return found | {"rerun": statistics.median(reruns)}


def _drag(page: Page) -> float:
    page.wait_for_timeout(1500)
    box = page.get_by_test_id("threshold-slider").bounding_box()
    assert box
    y, times = box["y"] + box["height"] / 2, []
    page.mouse.move(box["x"] + 0.25 * box["width"], y)
    page.mouse.down()
    for step in range(1, 61):
        page.wait_for_timeout(40)
        page.evaluate(CLOCK, ["pointermove", ".matrix"])
        page.mouse.move(box["x"] + (0.25 + step / 130) * box["width"], y)
        times.append(page.evaluate("window.painted") / 1000)
    page.mouse.up()
    return float(statistics.median(times))


def _plain_slider(browser: Browser) -> float:
    script = str(Path(__file__).with_name("plain_slider.py"))
    settings = ["--server.headless=true", "--server.address=127.0.0.1"]
    settings += ["--browser.gatherUsageStats=false", "--server.port"]
    with serving(sys.executable, "-m", "streamlit", "run", script, *settings) as server:
        page, times = _opened(browser, server.url), []
        for step in range(12):
            page.wait_for_timeout(700)
            box = page.get_by_test_id("stSliderThumbValue").locator("..").bounding_box()
            assert box
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + (40 if step % 2 else -40), y, steps=3)
            page.evaluate(CLOCK, ["pointerup", ".js-plotly-plot"])
            page.mouse.up()
            times.append(page.evaluate("window.painted") / 1000)
    return float(statistics.median(times))

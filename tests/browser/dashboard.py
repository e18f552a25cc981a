"""A page of the dashboard, driven as a user would."""

import io
import zipfile
from pathlib import Path
from uuid import uuid4

import numpy as np
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from roclab.resources import HOME
from tests.by_hand import OUTCOMES, count_by_hand

EMPTY = "?example=paste"  # With no example to draw, a page opens in half the time.
PHONE = {"has_touch": True, "is_mobile": True}
SAMPLES = HOME / "sample_data"
# What was done just before, or was sent to the server since, may be about to begin a run: it gets
# 250 ms. A whole run writes the address last. Until one has, the calm has to last as long again,
# since Streamlit is also calm between a run that is cut short and the next.
SETTLED = """key => {
    if (!window.last) {
        window.last = {send: performance.now(), replaceState: 0};
        for (const [owner, name] of [[WebSocket.prototype, 'send'], [history, 'replaceState']]) {
            const original = owner[name];
            owner[name] = function (...given) {
                last[name] = performance.now();
                original.apply(this, given);
            };
        }
    }
    const all = selector => [...document.querySelectorAll(selector)];
    const parts = all('[data-testid=stBidiComponentRegular]:not(.st-key-warm-up *)');
    const isCalm = location.search.includes('lang=')
        && all('[data-test-script-state=notRunning]').length
        && !all('[data-testid=stFileChipIconSpinner], [data-testid=stSkeleton]').length
        && parts.some(box => box.closest('.st-key-address'))
        && parts.every(box => box.matches('.st-key-address *, :has(.roclab-host > *)'))
        && all('.roclab :is(.canvas, .chart)')
            .every(box => box._fullLayout || !box.checkVisibility());
    const wait = (window[key] ??= {began: performance.now(), calmPolls: 0});
    wait.calmPolls = isCalm ? wait.calmPolls + 1 : 0;
    return wait.calmPolls > (last.replaceState > last.send ? 2 : 10)
        && performance.now() - Math.max(wait.began, last.send) > 250;
}"""
DRAWN = """() => document.querySelector('.main-svg')
    || !document.querySelector('#plotly') || document.querySelector('[data-solution]')"""


class Dashboard:
    def __init__(self, page):
        self.page = page
        self.slider = page.get_by_test_id("threshold-slider")
        self.entry = page.get_by_test_id("threshold-value")
        self.main = page.get_by_test_id("stMain")
        self.dialog = page.get_by_role("dialog")

    def settle(self):
        """Wait until a run has reached its end, and no other follows it."""
        self.page.wait_for_function(SETTLED, arg=f"wait-{uuid4()}", polling=25)

    @property
    def threshold(self):
        return float(self.entry.get_attribute("data-value"))

    @property
    def counts(self):
        return {
            key: int(self.page.get_by_test_id(f"count-{key}").get_attribute("data-value"))
            for key in OUTCOMES
        }

    @property
    def groups(self):
        """The counts that each listed group shows, in their order on the page."""
        return dict(
            self.page.locator("[data-group]").evaluate_all(
                """rows => rows.map(row => [row.dataset.name, Object.fromEntries(
                    [...row.querySelectorAll('[data-count]')].map(slot =>
                        [slot.dataset.count.slice(-2), +slot.textContent.replace(/\\D/g, '')]))])"""
            )
        )

    def expect_counts(self, counts):
        for key, count in counts.items():
            expect(self.page.get_by_test_id(f"count-{key}")).to_have_attribute(
                "data-value", str(count)
            )

    def upload(self, *files, box="files"):
        """Upload paths, or pairs of a name and its text or bytes."""
        pairs = [(f.name, f.read_bytes()) if isinstance(f, Path) else f for f in files]
        payloads = [
            {
                "name": name,
                "mimeType": "",
                "buffer": data if isinstance(data, bytes) else data.encode(),
            }
            for name, data in pairs
        ]
        self.page.locator(f".st-key-shown-{box} input[type=file]").set_input_files(payloads)
        self.settle()

    def drop(self, name, text):
        """Drop a file on the main area, far from any upload box."""
        transfer = self.page.evaluate_handle(
            """([name, text]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([text], name));
                return transfer;
            }""",
            [name, text],
        )
        self.main.dispatch_event("drop", {"dataTransfer": transfer})

    def choose(self, label, option):
        box = self.page.get_by_test_id("stSelectbox").filter(
            has=self.page.get_by_text(label, exact=True)
        )
        opener = box.last.get_by_role("combobox")
        wanted = self.page.get_by_role("option", name=option, exact=True)
        opener.click()
        try:
            wanted.click(timeout=5000)
        except PlaywrightTimeout:  # The list closes if its box is still sliding into view.
            if opener.get_attribute("aria-expanded") != "true":
                opener.click()
            wanted.click()
        self.settle()

    def unfold(self, title):
        """Open an expander. While it grows, a button may move away in the middle of a click."""
        self.page.get_by_text(title).click()
        folder = self.page.locator("details[open]").filter(has_text=title)
        expect(folder).to_have_css("overflow", "visible")

    def press(self, name):
        self.main.get_by_role("button", name=name).last.click()
        self.settle()

    def answer(self, *options):
        """Pick options of the form's questions, and go on."""
        for text in options:
            self.main.get_by_role("radiogroup").get_by_text(text).first.click()
        self.press("Continue")

    def type_threshold(self, text):
        self.entry.fill(text)
        self.entry.press("Enter")

    def go(self, title):
        link = self.page.locator("a").filter(has=self.page.get_by_text(title, exact=True)).first
        if not link.is_visible():
            menu = "Diagnose" if title in ("Groups", "Calibration") else "Learn"
            self.page.get_by_text(menu, exact=True).first.click()
        link.click()
        self.settle()

    def drag(self, target, shares):
        """Press on the slider or the scores, and pause at each share of its width."""
        box = target.bounding_box()
        y = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] / 2, y)
        self.page.mouse.down()
        for share in shares:
            self.page.mouse.move(box["x"] + share * box["width"], y)
            yield share
        self.page.mouse.up()

    def pixels(self, figure, x, y):
        """Where Plotly itself puts a point, in the page's pixels."""
        return self.page.locator(f"[data-figure={figure}] .canvas").evaluate(
            """(box, [x, y]) => {
                const {xaxis, yaxis} = box._fullLayout;
                const {left, top} = box.querySelector('svg').getBoundingClientRect();
                return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
            }""",
            [x, y],
        )

    def check_explorer(self, actual, scores):
        """The counts are right for the θ shown, and the ROC point is at their FPR and TPR."""
        counts = count_by_hand(actual, scores, self.threshold)
        assert self.counts == counts
        tp, fp, fn, tn = counts.values()
        self.check_point("roc", fp / (fp + tn), tp / (tp + fn))

    def check_point(self, figure, x, y):
        box = self.page.get_by_test_id(f"{figure.replace('_', '-')}-point").bounding_box()
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert np.allclose(centre, self.pixels(figure, x, y), atol=1)

    def charts(self):
        """Each chart's traces, by its title."""
        return dict(
            self.page.locator(".roclab .chart").evaluate_all(
                "boxes => boxes.map(box => [box.getAttribute('aria-label'), box.data])"
            )
        )

    def selected(self):
        """What the sidebar's selectors show."""
        boxes = self.page.get_by_test_id("stSidebar").get_by_role("combobox")
        return [box.input_value() for box in boxes.all()]

    def download(self, button):
        with self.page.expect_download() as started:
            button.click()
        return Path(started.value.path()).read_bytes()

    def export(self, name):
        """Download from the Export menu, which is opened if need be."""
        button = self.page.get_by_test_id("stPopoverBody").get_by_role("button", name=name)
        self.open_export()
        return self.download(button)

    def export_everything(self):
        archive = zipfile.ZipFile(io.BytesIO(self.export("Everything")))
        return {name: archive.read(name) for name in archive.namelist()}

    def export_figure(self, title, kind="SVG"):
        self.open_export()
        self.choose("Figures", title)
        self.choose("Format", kind)
        return self.export("Download")

    def open_export(self):
        if not self.page.get_by_test_id("stPopoverBody").is_visible():
            self.page.get_by_role("button", name="Export").click()
            self.settle()

    def fits_without_scrolling(self):
        return self.main.evaluate(
            "main => main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth"
        )

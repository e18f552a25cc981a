"""Takes the README's screenshot: `make screenshot`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.server import serving

if __name__ == "__main__":
    with sync_playwright() as playwright, serving() as server:
        page = chromium.launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.url + "?lang=en&theta=0.3")
        page.locator(".main-svg").first.wait_for()
        page.wait_for_timeout(1500)
        page.screenshot(path=Path(__file__).with_name("screenshot.png"))

"""Gets the browsers that the tests need and this machine lacks."""

import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium, firefox


def missing():
    with sync_playwright() as playwright:
        found = {chromium.SHELL: chromium.find(playwright), "firefox-esr": firefox.find()}
    return [package for package, path in found.items() if not path]


def main():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if missing() and is_root and Path("/etc/debian_version").exists():
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", *missing()])
    if chromium.SHELL in missing():
        return subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
    return 0


if __name__ == "__main__":
    sys.exit(main())

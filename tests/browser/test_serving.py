"""The ways to start the dashboard. .ci/check-install runs these on an installed copy too."""

import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from benchmarks.visitor import Visitor
from roclab.resources import HOME
from tests.browser.server import STREAMLIT, roclab, serving


def listens_on(port):
    """The addresses that listen on a port, in the kernel's hexadecimal."""
    tables = [path for path in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if path.exists()]
    if not tables:
        pytest.skip("Listening sockets are read from Linux's /proc.")
    sockets = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return {s[1][:-5] for s in sockets if s[3] == "0A" and s[1].endswith(f":{port:04X}")}


def test_roclab_serves_its_samples_settings_and_translations(visit, server):
    app = visit("?lang=es&example=dozen")
    app.expect_counts({"tp": 4, "fp": 2, "fn": 1, "tn": 5})
    expect(app.main).to_contain_text("Matriz de confusión")
    expect(app.page.get_by_role("button", name="Deploy")).to_have_count(0)
    sample = app.download(app.page.get_by_role("button", name="dozen.csv"))
    assert sample == (HOME / "sample_data" / "dozen.csv").read_bytes()
    assert listens_on(server.port) == {"0100007F"}


def test_streamlit_run_serves_on_loopback_also_under_a_base_path(visit):
    with serving(*STREAMLIT, "--server.baseUrlPath=lab", "--server.port") as server:
        expect(visit(server.url + "lab/simulator").page.locator(".main-svg").first).to_be_visible()
        assert listens_on(server.port) == {"0100007F"}


def test_the_printed_address_has_the_base_path():
    with serving(STREAMLIT_SERVER_BASE_URL_PATH="/my/lab/") as server:
        address, deadline = server.url + "my/lab/", time.monotonic() + 60
        while address not in server.log.read_text("utf-8"):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        with build_opener(ProxyHandler({})).open(address, timeout=30) as page:
            assert page.status == 200


def test_a_port_in_use_is_refused(server):
    call = [*roclab(), "--no-browser", "--port", str(server.port), "--language", "en"]
    run = subprocess.run(call, capture_output=True, text=True, timeout=60)
    assert (run.returncode, "--port" in run.stderr) == (2, True)


def test_the_last_visitors_files_are_freed_with_no_one_else_leaving():
    def is_holding_files():
        with build_opener(ProxyHandler({})).open(server.url + "_stcore/metrics") as answer:
            return b"UploadedFileManager" in answer.read()

    with serving(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1") as server:
        with Visitor(server.url) as visitor:
            visitor.upload("a.csv", b"y_true,y_score\n1,0.9\n0,0.2\n")
            assert is_holding_files()
        deadline = time.monotonic() + 20
        while is_holding_files() and time.monotonic() < deadline:
            time.sleep(0.1)
        assert not is_holding_files()

"""A running `pcg studio`, and a headless browser on it."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
TIMEOUT_MS = 120_000  # the server may be compiling


def browser_path():
    if named := os.environ.get("PCG_TEST_BROWSER"):
        return shutil.which(named) or named
    return next(filter(None, map(shutil.which, BROWSER_NAMES)), None) or pytest.skip(
        "no Chromium or Chrome is installed, and PCG_TEST_BROWSER names none"
    )


@contextmanager
def studio(*options):
    """Yield a function that opens a tab, and fail if a page raises or calls another site."""
    path, faults = browser_path(), []
    command = [sys.executable, "-c", "from pcg.cli import main; main()", "studio", "--no-open"]
    server = subprocess.Popen(
        [*command, "--port", "0", *options], stdout=subprocess.PIPE, text=True
    )
    expect.set_options(timeout=TIMEOUT_MS)
    try:
        address = re.search(r"http://[^\s#]+", server.stdout.readline())[0]
        with sync_playwright() as playwright:
            context = playwright.chromium.launch(executable_path=path, args=FLAGS).new_context()
            context.set_default_timeout(TIMEOUT_MS)
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))

            def open_tab(place, width=1366, *, remembers=False):
                page = context.new_page()
                if not remembers:
                    page.goto(f"{address}api/compiling")
                    page.evaluate("localStorage.clear()")
                page.set_viewport_size({"width": width, "height": 768})
                page.goto(f"{address}#{place}")
                return page

            yield open_tab
    finally:
        server.terminate()
        server.communicate()
    assert not faults


@contextmanager
def served(folder):
    """Yield the address of a web server for a folder."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()

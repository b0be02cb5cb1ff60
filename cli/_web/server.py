"""Runs the studio on the loopback address."""

import logging
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click
import waitress

from pcg._base.errors import PcgError
from pcg.cli._web.app import MAX_REQUEST_BYTES, create_app, warm_up

HOST = "127.0.0.1"
USUAL_PORT = 8765

_THREADS = 32  # some must stay free to announce a compile, while the rest wait for it


def serve(port: int | None, agents: Sequence[str], packs: Sequence[str], opens: bool) -> None:
    server = listen(create_app(agents, packs), port)
    address = f"http://{HOST}:{server.effective_port}/{'#video' * bool(packs)}"
    click.echo(f"The studio is at {address}  (Ctrl-C stops it)")
    threading.Thread(target=warm_up, daemon=True).start()
    if opens:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def listen(app: Any, port: int | None) -> Any:
    """A server bound to the port. With none given, it takes the usual one or else any free one."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page loads many files at once
    for wanted in [USUAL_PORT, 0] if port is None else [port]:
        try:
            # Waitress would bind with SO_REUSEADDR, with which Windows accepts a busy port.
            bound = socket.create_server((HOST, wanted))
        except OSError as error:
            reason = str(error.strerror).partition(" (while")[0]
        else:
            return waitress.create_server(
                app, sockets=[bound], threads=_THREADS, max_request_body_size=64 * MAX_REQUEST_BYTES
            )
    raise PcgError(f"Cannot listen on port {port}: {reason}. Choose another with --port.")

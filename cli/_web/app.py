"""The studio's Flask application: its guards, and the list of its screens.

A screen is a module here with a `blueprint` of routes and a `warm_up` that compiles its kernels,
with a script in static/ and its cards in templates/. The top of static/main.js has the contract.
"""

import mimetypes
import re
from collections.abc import Sequence

from flask import Blueprint, Flask, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

from pcg._base.errors import InputError
from pcg._compile import JOBS
from pcg._kernels.ahead import compiling_ahead
from pcg.cli._web import compiling, gallery, make, play, tutorial, ucg, video

SCREENS = (make, gallery, play, tutorial, ucg, video)
MAX_REQUEST_BYTES = 16_384

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors '{}'; form-action 'none'"


def create_app(extra_agents: Sequence[str] = (), packs: Sequence[str] = ()) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.config.update(AGENTS=play.agent_menu(extra_agents), VIDEO_GAMES=video.game_menu(packs))
    app.before_request(_refuse_other_sites)
    app.after_request(_add_security_headers)
    app.register_error_handler(InputError, lambda error: ({"error": str(error)}, 400))
    app.register_error_handler(HTTPException, lambda e: ({"error": e.description}, e.code))
    names = [screen.blueprint.name for screen in SCREENS]
    app.get("/", endpoint="page")(lambda: render_template("index.html", screens=names))
    app.register_blueprint(Blueprint("shared", "pcg._booklets", "static", "/shared"))  # with sites
    app.register_blueprint(compiling.blueprint, url_prefix="/api")
    for screen in SCREENS:
        app.register_blueprint(screen.blueprint, url_prefix="/api")
    return app


def warm_up() -> None:
    with compiling_ahead(*JOBS):
        for screen in SCREENS:
            screen.warm_up()


def _refuse_other_sites() -> None:
    """Check Host and Origin, which a site cannot forge, even if its own name resolves to us."""
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "The studio answers only at 127.0.0.1 and localhost.")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}".lower():
        abort(403, "The studio answers only its own page.")


def _add_security_headers(response: Response) -> Response:
    # Nothing may frame the studio, and only the studio may frame the other pages that it serves.
    framer = "none" if request.endpoint == "page" else "self"
    response.headers["Content-Security-Policy"] = _POLICY.format(framer)
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response

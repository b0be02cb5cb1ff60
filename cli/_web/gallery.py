"""The routes of the Gallery screen."""

from flask import Blueprint

blueprint = Blueprint("gallery", __name__)


def warm_up() -> None:
    """Compile the kernels that the screen needs."""

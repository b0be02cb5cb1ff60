"""The routes of the Make screen."""

from flask import Blueprint

blueprint = Blueprint("make", __name__)


def warm_up() -> None:
    """Compile the kernels that the screen needs."""

"""`pcg.book`: a whole book, a class's worksheets or a series of pictures, from one recipe."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.writing import check_writable, write_files
from pcg._booklets.links import checked_url
from pcg._booklets.making import make
from pcg._booklets.recipe_settings import recipe_in
from pcg._booklets.writer import Booklet
from pcg._kernels.random import choose_seed
from pcg._puzzles.reading.type_registry import TypeRegistry


@protects_inputs
def book(
    recipe: FilePath,
    output: FilePath | None = None,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    type: Any = None,
    url: str | None = None,
    resume: bool = False,
) -> Booklet:
    """Make what a TOML recipe describes. docs/puzzles.md has its settings.

    `output` defaults to the recipe's own name, ending in .pdf. `seed` and `url` replace the
    recipe's, and `type` names any puzzle types of your own. A mistake raises InputError.
    """
    types, path = TypeRegistry(type), Path(recipe)
    pdf = path.with_suffix(".pdf") if output is None and path.name else Path(output or "")
    plan = recipe_in(path, types, pdf.parent / pdf.stem)
    plan.design.url = plan.design.url if url is None else checked_url(url)
    with plan.top.reading("seed" if seed is None else ""):
        seed = plan.top.get("seed") if seed is None else seed
        seed = seed if seed is None else choose_seed(seed)
    return make(plan, types, pdf, seed, jobs, resume)


def new_recipe(path: Path) -> None:
    """Write a recipe that works as it stands, with a fresh seed."""
    check_writable(path)
    if path.exists():
        raise InputError(f"{path} exists, and may hold your work. Name a new file.")
    text = files(__package__).joinpath("recipe.toml").read_text("utf-8")
    write_files({path: text.replace("seed = 0", f"seed = {choose_seed(None)}").encode()})

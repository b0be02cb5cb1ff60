"""Prints the lowest version of each dependency that pyproject.toml allows, as pip constraints."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in [*project["dependencies"], *extras["cluster"], *extras["gym"]]:
    [(name, version)] = re.findall(r"^([\w-]+).*?>=([\d.]+)", requirement)
    print(f"{name}=={version}")

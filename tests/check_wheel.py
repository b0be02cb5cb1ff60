"""Run as a script on an unpacked wheel: it must hold every source file, under the one name."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def main(wheel):
    expected = {"pcg" / file for file in files_in(ROOT / "pcg")}
    for name in ("cli", "domains", "searchers"):
        expected |= {Path("pcg", name, file) for file in files_in(ROOT / name)}
    held = {file for file in files_in(wheel) if not file.parts[0].endswith(".dist-info")}
    if held != expected:
        sys.exit(f"The wheel lacks {expected - held} and should not hold {held - expected}")
    print(f"The wheel holds all {len(held)} files.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

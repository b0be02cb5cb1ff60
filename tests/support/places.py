"""Files and folders that the tests read."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "stored"
SUPPORT = ROOT / "tests" / "support"

import pytest

from pcg._experiments.reports.charts import Chart


@pytest.fixture
def no_plots(monkeypatch):
    """Plots take most of a small experiment's time."""
    monkeypatch.setattr(Chart, "encoded", lambda _, *formats: dict.fromkeys(formats, b"plot"))

import pytest

from codearena_dmoj.pages import lagging


@pytest.fixture(autouse=True)
def nothing_lags(monkeypatch):
    """A busy machine would make a small arena look large."""
    monkeypatch.setattr(lagging, "SLOW_SECONDS", 600)

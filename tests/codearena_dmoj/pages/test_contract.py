import pytest

from tests.contracts.pages import PagesContract


@pytest.mark.slow
class TestStandalone(PagesContract):
    pass

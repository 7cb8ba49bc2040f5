import pytest

from tests.pages_contract import PagesContract


@pytest.mark.slow
class TestStandalone(PagesContract):
    pass

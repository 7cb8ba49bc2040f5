import pytest

from tests.contracts.contests import ContestContract
from tests.site.conftest import setting


@pytest.fixture(autouse=True)
def judges_have_the_package():
    setting("HAS_PACKAGE", "judges that `codearena-judge` has started")


class TestSite(ContestContract):
    pass

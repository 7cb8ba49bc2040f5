import pytest

from tests.contracts.task import TaskContract
from tests.site.conftest import setting


@pytest.fixture(autouse=True)
def judges_have_the_package():
    setting("HAS_PACKAGE", "judges that `codearena-judge` has started")


class TestSite(TaskContract):
    pass

import pytest

from tests.contracts.run import RunContract


@pytest.mark.slow
class TestStandaloneRuns(RunContract):
    pass

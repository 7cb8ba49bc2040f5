import pytest

from tests.contracts.trust import TrustContract


@pytest.mark.slow
class TestStandalone(TrustContract):
    pass

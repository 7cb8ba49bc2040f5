import pytest

from judge_executors.languages import find_language
from judge_executors.toolchains import missing_toolchain


def skip_without(language):
    if cause := missing_toolchain(find_language(language)):
        pytest.skip(cause)

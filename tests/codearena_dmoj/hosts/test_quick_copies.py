import pytest

from codearena_dmoj.hosts.standalone.quick_copies import MAX_BYTES, NAME, keep_copy, read_quickly
from judge_executors.bundle import read_bundle, write_bundle
from tests.judge_executors.problems import stdio

OLD, NEW = stdio(("1 2", "3")), stdio(("1 2", "4"))


def never():
    raise AssertionError("the bundle was read")


def read(folder):
    return read_quickly(folder, lambda: read_bundle(folder))


@pytest.fixture
def folder(tmp_path):
    write_bundle(OLD, tmp_path)
    keep_copy(OLD, tmp_path)
    return tmp_path


def test_a_copy_spares_reading_the_bundle(folder):
    assert read_quickly(folder, never) == OLD


def test_a_copy_follows_its_bundle(folder):
    write_bundle(NEW, folder)
    assert read(folder) == NEW
    assert read_quickly(folder, never) == NEW


def test_a_damaged_copy_is_made_again(folder):
    (folder / NAME).write_bytes((folder / NAME).read_bytes()[:-5])
    assert read(folder) == OLD
    assert read_quickly(folder, never) == OLD


def test_a_copy_does_not_hide_a_damaged_bundle(folder):
    next(folder.glob("*.zip")).write_bytes(b"")
    with pytest.raises(ValueError, match="not a zip file"):
        read(folder)


def test_large_tests_are_not_copied(folder):
    write_bundle(large := stdio(("1" * MAX_BYTES, "1")), folder)
    assert read(folder) == large
    assert not (folder / NAME).exists()

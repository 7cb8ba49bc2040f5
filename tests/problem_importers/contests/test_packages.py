"""What holds of packages in every format."""

import gc
import os
import stat
import zipfile

import pytest

from judge_executors.large_cases import LargeCase
from problem_importers import FORMATS, InputError, Skipped
from problem_importers.contests import packages as source
from tests.problem_importers.contests.packages import BY_FORMAT, DMOJ, KATTIS, read, write, write_zip

each_format = pytest.mark.parametrize("name", BY_FORMAT)


def kattis(path):
    return list(FORMATS["kattis"](path))


@each_format
def test_a_zip_or_a_contests_folder_gives_what_the_folder_does(tmp_path, name):
    files, clean = BY_FORMAT[name], read(name, tmp_path / "contest/day 1")
    plain = write_zip(tmp_path / "contest/sum.zip", files)
    nested = write_zip(tmp_path / "all.zip", {"problems/sum.zip": plain.read_bytes()})
    windows = write_zip(
        tmp_path / "w.zip", {path.replace("/", "\\"): files[path] for path in files}, "a\\sum\\"
    )
    for path in (plain, nested, windows, tmp_path / "contest"):
        assert list(FORMATS[name](path)) == [clean]


@each_format
@pytest.mark.parametrize("change", [lambda text: "\ufeff" + text, lambda text: text.replace("\n", "\r\n")])
def test_files_as_windows_saves_them_give_the_same(tmp_path, name, change):
    changed = {path: change(text) for path, text in BY_FORMAT[name].items() if isinstance(text, str)}
    assert read(name, tmp_path / "a", changed) == read(name, tmp_path / "b")


def test_one_that_cannot_be_imported_is_skipped_and_the_rest_go_on(tmp_path):
    write(tmp_path / "a", KATTIS | {"data/secret/small.ans": None})
    write(tmp_path / "b", KATTIS)
    write(tmp_path / "c", KATTIS | {"data/secret/small.ans": b"\xff"})
    write(tmp_path / "d", KATTIS | {"problem.yaml": "limits: [\n"})
    write(tmp_path, {"e.zip": "no zip"})
    a, b, c, d, e = kattis(tmp_path)
    assert a == Skipped("a", "data/secret/small.ans is missing") and b.title == "Sum"
    assert "small.ans' is not UTF-8" in c.reason and "problem.yaml: line 2" in d.reason
    assert "expected a folder or a zip" in e.reason


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("member", "content"),
    [
        ("../x", ""),
        ("a/../../x", ""),
        ("/etc/x", ""),
        ("C:\\x", ""),
        (link("data/x"), "../../x"),
        (link("x"), "/x"),
    ],
)
def test_an_archive_that_leaves_its_folder_is_refused(tmp_path, member, content):
    with zipfile.ZipFile(write_zip(tmp_path / "sum.zip", KATTIS), "a") as archive:
        archive.writestr(member, content)
    with pytest.raises(InputError, match="leads out of the archive's folder"):
        kattis(tmp_path / "sum.zip")


def test_an_archive_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEARENA_MAX_RECORD_MB", "1")
    with pytest.raises(InputError, match="unpacked, it is larger than the limit of 1 MB"):
        kattis(write_zip(tmp_path / "sum.zip", KATTIS | {"padding": bytes(2 << 20)}))
    data = write_zip(tmp_path / "data.zip", {"9.in": bytes(2 << 20)}).read_bytes()
    assert (
        "limit of 1 MB" in read("dmoj", tmp_path, {"init.yml": "archive: data.zip", "data.zip": data}).reason
    )


def test_links_are_followed_only_within_what_is_imported(tmp_path):
    folder = write(tmp_path / "contest/sum", KATTIS)
    write(tmp_path, {"secret": "1 1\n", "contest/shared.in": "3 3\n"})
    (folder / "data/secret/again").symlink_to("big")
    (folder / "unused").symlink_to(tmp_path / "secret")
    with zipfile.ZipFile(write_zip(tmp_path / "sum.zip", KATTIS), "a") as archive:
        archive.writestr(link("data/secret/again"), "big")
    assert kattis(folder) == kattis(tmp_path / "sum.zip") and len(kattis(folder)[0].cases) == 4

    (folder / "data/secret/small.in").unlink()
    (folder / "data/secret/small.in").symlink_to("../../../shared.in")
    assert kattis(tmp_path / "contest")[0].cases[-1].input == "3 3\n"
    assert "small.in is a link to nothing, or to a place outside" in kattis(folder)[0].reason
    (folder / "loop").symlink_to(".")
    assert "link to each other" in kattis(folder)[0].reason


def test_large_cases_stay_on_disk_for_as_long_as_they_are_used(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "LOADED_BYTES", 6)
    inner = write_zip(tmp_path / "sum.zip", DMOJ)
    (problem,) = FORMATS["dmoj"](write_zip(tmp_path / "all.zip", {"sum.zip": inner.read_bytes()}))
    gc.collect()
    assert [isinstance(case, LargeCase) for case in problem.cases] == [False, True, True]
    assert problem.cases[2].input == "0 3\n"
    path = problem.cases[2]._texts[0].path
    del problem
    gc.collect()
    assert not os.path.exists(path)

"""Every file that the product reads, saved as people save it: the clean result, or the cause by name."""

import gzip
import json
import shutil
import subprocess
import unicodedata
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest

from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.exports.files import read_table
from codearena_dmoj.exports.manifest import read_manifest
from codearena_dmoj.exports.tables import TABLES
from codearena_dmoj.hosts.standalone import home
from codearena_dmoj.llm.prompts import read_template
from codearena_dmoj.runs.samples import read_samples
from codearena_dmoj.runs.specs import specs_of
from judge_executors.bundle import write_bundle
from judge_executors.problem import Case, Problem, Reference
from problem_importers import FORMATS, InputError, Skipped
from problem_importers.tasks import BUILTIN
from tests.arena import SUM, write_lines
from tests.codearena_dmoj.conftest import COMMAND
from tests.problem_importers import test_humaneval, test_livecodebench, test_mbpp
from tests.problem_importers.contests import packages
from tests.problem_importers.leetcode import made_up, test_dataset, test_mercury
from tests.problem_importers.writing import apps_row

EXPORT = Path(__file__).parents[2] / "fixtures/format-1/jsonl"
BUNDLE = Problem("7", "Add, s'il vous plaît.\n", (Case("1 2\n", "3\n"),), references=(Reference("cpp", ""),))


class Kind(NamedTuple):
    files: str  # a pattern for those that the forms change
    write: Callable[[Path], object]
    read: Callable[[Path], object]


def rows(record, read):
    return Kind(
        "rows.jsonl",
        lambda folder: write_lines(folder / "rows.jsonl", [record]),
        lambda folder: read(folder / "rows.jsonl"),
    )


def imported(name):
    def read(path):
        found = list(FORMATS[name](path))
        for each in found:
            if isinstance(each, Skipped):
                raise InputError(f"{each.id}: {each.reason}")
        return found

    return read


def one_file(name, text, read):
    return Kind(name, lambda folder: (folder / name).write_text(text), lambda folder: read(folder / name))


def write_apps_folder(folder):
    (folder / "0007").mkdir()
    (folder / "0007/question.txt").write_text("Add.\nPrint it.")
    (folder / "0007/input_output.json").write_text(apps_row()["input_output"])
    (folder / "0007/metadata.json").write_text('{"difficulty": "interview"}')


def read_export(folder):
    manifest = read_manifest(folder)
    return [[record for _, record in read_table(table, folder, manifest)] for table in TABLES]


def read_settings(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(home, "HOME", path.parent)
        return home.saved_settings()


CONTEST = {"id": 7, "name": "Sum", "description": "Add.", "public_tests": {"input": ["1"], "output": ["1"]}}
RECORDS = {
    "apps": apps_row(7),
    "humaneval": test_humaneval.RECORD | {"task_id": 7},
    "mbpp": test_mbpp.RECORD | {"task_id": 7},
    "livecodebench": test_livecodebench.record(question_id=7),
    "codecontests": CONTEST,
    "taco": apps_row(7),
    "codeforces": {"id": 7, "description": "Add.", "official_tests": [{"input": "1", "output": "1"}]},
    "leetcode": made_up.question(questionFrontendId=7),
    "leetcode-dataset": test_dataset.row("candidate(nums = [1, 2]) == 3", question_id=7),
    "mercury": test_mercury.record([([1, 2], 3)], id=7),
}
SAMPLE = {"task_id": 7, "language": "cpp", "solution": "é\n"}
SETTINGS = "tie_ms: 7\nprompt_models:\n  a: &usual {model: é}\n  b: {<<: *usual}\n"
KINDS = {
    **{name: rows(record, imported(name)) for name, record in RECORDS.items()},
    "samples": rows(SAMPLE, lambda path: [each.sample for each in read_samples(path, "python")]),
    "apps folders": Kind("0007/*.json", write_apps_folder, imported("apps")),
    "tasks": Kind(
        "*/task.yml", lambda to: shutil.copytree(BUILTIN / "two_sum", to / "é 1"), imported("tasks")
    ),
    "bundle": Kind("problem.yml", lambda folder: write_bundle(BUNDLE, folder), imported("bundle")),
    "export": Kind("*.jsonl", lambda to: shutil.copytree(EXPORT, to, dirs_exist_ok=True), read_export),
    "run file": one_file("run.yml", "model: '7'\nlanguages: [cpp]\n", lambda path: specs_of(path, {})),
    "settings": one_file("settings.yml", SETTINGS, read_settings),
    "prompt": one_file("prompt.txt", "Résous:\n{{problem}}\n", read_template),
}
LINES = [*RECORDS, "samples", "export"]
YAML = ["tasks", "bundle", "run file", "settings"]


def as_array(text):
    return json.dumps([json.loads(line) for line in text.splitlines()], indent=2)


# Each form has the kinds to which it applies, and a change of their text.
FORMS = {
    "byte-order mark": (KINDS, lambda text: "\ufeff" + text),
    "CRLF": (KINDS, lambda text: text.replace("\n", "\r\n")),
    "blank lines": ([*LINES, *YAML, "apps folders"], lambda text: f"\n \n{text}\n\n"),
    "no last line end": (KINDS, lambda text: text.removesuffix("\n")),
    "array": (LINES, as_array),
    "array from Windows": (LINES, lambda text: "\ufeff\r\n" + as_array(text).replace("\n", "\r\n")),
    "string for number": ([*RECORDS, "samples"], lambda text: text.replace('": 7', '": "7"')),
    "language's case": (["samples", "bundle", "run file"], lambda text: text.replace("cpp", "C++")),
    "UTF-16": (["bundle", "run file", "settings"], lambda text: text.encode("utf-16")),
}
LAUGHS = "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40))
TOO_LARGE = "(larger than|over) the limit of"
# With words that the message must have.
REFUSED = {
    "UTF-16": ([*LINES, "apps folders", "tasks", "prompt"], lambda text: text.encode("utf-16"), "UTF-8"),
    "Latin-1": (KINDS, lambda text: b'{"a": "\xe9"}\n', "UTF-8"),
    "YAML's number": (["bundle", "run file"], lambda text: text.replace("'7'", "7"), "valid string"),
    "deep line": (LINES, lambda _: '{"a": ' + "[" * 10**5, "nested too deeply"),
    "deep array": (LINES, lambda _: '[{"a": ' + "[" * 10**5, "nested too deeply"),
    "deep YAML": (YAML, lambda _: "a: " + "[" * 10**4, "nest"),
    "aliases": (YAML, lambda _: LAUGHS, "aliases|200,000 values"),
    "long line": (KINDS, lambda _: b'{"a": "' + b"x" * (9 << 20), TOO_LARGE),
    "long string in an array": (["apps"], lambda _: b'[{"a": "' + b"x" * (24 << 20), "not ended after 16 MB"),
    "only blank lines": (["apps", "samples"], lambda _: "\n" * 10**7, "100,000 blank lines"),
}


def table(forms):
    return [
        pytest.param(kind, *rest, id=f"{kind}: {name}")
        for name, (kinds, *rest) in forms.items()
        for kind in kinds
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEARENA_MAX_RECORD_MB", "1")
    (folder := tmp_path / "Mes données [1] 100%").mkdir()
    return folder


def resave(folder, pattern, change):
    """Gives the names of the files that it changed."""
    before = {path: path.read_bytes() for path in folder.glob(pattern)}
    for path, content in before.items():
        saved = change(content.decode())
        path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return [path.name for path, content in before.items() if path.read_bytes() != content]


def test_every_format_is_in_the_table():
    assert (
        FORMATS.keys() - {"benchmark", *packages.BY_FORMAT} <= KINDS.keys()
    )  # those have tests of their own


@pytest.mark.parametrize(("kind", "change"), table(FORMS))
def test_a_usual_form_gives_the_clean_result(folder, kind, change):
    pattern, write, read = KINDS[kind]
    write(folder)
    clean = read(folder)
    resave(folder, pattern, change)
    assert clean and read(folder) == clean


@pytest.mark.parametrize(("kind", "change", "cause"), table(REFUSED))
def test_any_other_is_refused_with_its_place_and_cause(folder, kind, change, cause):
    pattern, write, read = KINDS[kind]
    write(folder)
    assert resave(folder, pattern, change)
    with pytest.raises((InputError, BadSetUp), match=f"Mes données.*({cause})"):
        read(folder)


@pytest.mark.parametrize(
    ("name", "start", "cause"),
    [
        ("a.jsonl.gz", b"{", "line 1: it has not ended after 16 MB"),
        ("a.json.gz", b"[", "item 1: it has not ended after 16 MB"),
        ("a.parquet.gz", b"PAR1", "unpacks to over 100 times its size"),
    ],
)
def test_a_gzip_bomb_is_not_read_to_its_end(folder, name, start, cause):
    (folder / name).write_bytes(gzip.compress(start) + gzip.compress(b" " * 2**22) * 40 + b"never reached")
    with pytest.raises(InputError, match=cause):
        list(FORMATS["apps"](folder / name))


def test_a_zip_bomb_is_not_unpacked(folder):
    write_bundle(BUNDLE, folder / "bundle")
    with zipfile.ZipFile(next(folder.glob("bundle/*.zip")), "a", zipfile.ZIP_DEFLATED) as data:
        data.writestr("padding", bytes(2 << 20))
    for path in (folder / "bundle", Path(shutil.make_archive(folder / "all", "zip", folder / "bundle"))):
        with pytest.raises(InputError, match=TOO_LARGE):
            imported("bundle")(path)


def test_deep_metadata_is_refused_with_its_line(folder):
    path = write_lines(folder / "rows.jsonl", [SAMPLE, SAMPLE | {"note": json.loads("[" * 40 + "]" * 40)}])
    with pytest.raises(InputError, match=r"line 2: .* limit of 30 levels"):
        list(read_samples(path, "python"))


@pytest.mark.slow
def test_accents_and_spaces_from_the_home_to_the_board(folder, monkeypatch):
    def run(*arguments):
        return json.loads(subprocess.run([*COMMAND, *arguments, "--json"], check=True, stdout=-1).stdout)

    monkeypatch.setenv("CODEARENA_HOME", str(folder / "l'arène #1?"))
    problems = write_lines(folder / "à faire.jsonl", [apps_row(unicodedata.normalize("NFD", "Été 1"))])
    samples = write_lines(folder / "réponses.jsonl", [{"task_id": "été 1", "solution": SUM}])
    assert run("import", "apps", problems, "--dataset", "Été 2024")["imported"] == 1
    assert run("evaluate", samples, "--model", "Zoë 7B", "--dataset", "Été 2024")["verdict"] == "AC"
    assert [row["account"] for row in run("ranking", "--dataset", "ÉTé 2024")] == ["Zoë 7B"]

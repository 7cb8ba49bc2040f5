"""The Python that judges. `scripts/check-wheel` sets one up for real."""

import ast
import subprocess
import sys
import zipfile

import pytest

from judge_executors import judge_python, preparation
from judge_executors.jobs import Job
from judge_executors.judge_python import RECORD, REQUIREMENTS, NoJudgePython, found_python
from judge_executors.pool import Pool
from judge_executors.problem import Case, Problem
from judge_executors.python_source import parse, unparse
from judge_executors.site_notes import Note


def printing(output):
    return Problem("1", "", (Case("", output),) * 2)


@pytest.fixture
def toolchains(tmp_path, monkeypatch):
    """The only toolchain folder that a set-up, and a worker that is started now, will see as the user's."""
    folder = tmp_path / ".local/share/codearena-toolchains"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(preparation, "TOOLCHAIN_FOLDERS", [folder])
    return folder


def test_a_result_records_the_versions_that_the_submission_saw(judge):
    source = "import sys, numpy\nprint(sys.version.split()[0], numpy.__version__)"
    result = judge(printing(""), source)
    python, numpy = result.cases[0].output.split()
    assert python.startswith("3.11.")
    assert result.runtime.startswith(f"Python {python}, numpy {numpy}, ")
    assert (
        Note.read(str(Note(1.0, stderr="Runtime: forged", runtime=result.runtime))).runtime == result.runtime
    )


@pytest.mark.parametrize(
    "source",
    [
        "from scipy.special import comb\nprint(comb(5, 2, exact=True))",
        "import scipy.fft\nprint(round(scipy.fft.fft([1, 2, 3, 4])[0].real))",
        "import sympy\nprint(sympy.primepi(30))",
    ],
)
def test_scipy_and_sympy_can_be_imported(judge, source):
    result = judge(printing("10"), source)
    assert result.verdict == "AC", result


def test_the_arenas_own_packages_cannot_be_imported(judge):
    assert judge(printing(""), "import yaml").cases[0].feedback == "ModuleNotFoundError"


def wheel(folder, name, version):
    path, record = folder / f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{name}.py", "ANSWER = 42")
        archive.writestr(f"{record}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        archive.writestr(f"{record}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{record}/RECORD", "")
    return str(path)


@pytest.mark.slow
def test_an_operator_adds_libraries_and_a_failure_changes_nothing(toolchains, tmp_path):
    preparation.prepare([wheel(tmp_path, "earlier", "1.0")])
    preparation.prepare([wheel(tmp_path, "riddles", "2.5")])
    with pytest.raises(NoJudgePython, match="nothing was changed"):
        preparation.prepare([str(tmp_path / "absent-1.0-py3-none-any.whl")])
    judge_python.judge_python()
    with Pool(1) as pool:
        result = pool.submit(Job(printing("42"), "python", "import riddles\nprint(riddles.ANSWER)")).result()
    assert result.verdict == "AC", result
    assert "riddles 2.5" in result.runtime
    assert "earlier" not in result.runtime


def test_a_stopped_or_outdated_set_up_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr(judge_python, "TOOLCHAIN_FOLDERS", [tmp_path])
    monkeypatch.setattr(sys, "path", [])
    (tmp_path / "python").mkdir()
    assert found_python() is None
    (tmp_path / "python" / RECORD).write_text("dmoj==3.*")
    assert found_python() is None
    (tmp_path / "python" / RECORD).write_text("\n".join(REQUIREMENTS))
    assert found_python() == str(tmp_path / "python/bin/python")


@pytest.mark.parametrize("numpy", ["1.26.4", "2.4.6"])
def test_the_arenas_own_python_is_used_only_if_it_is_just_like_one_that_is_set_up(
    tmp_path, monkeypatch, numpy
):
    versions = {name: f"{series}.0" for name, series in judge_python.PACKAGES.items()} | {"numpy": numpy}
    for name, version in versions.items():
        (tmp_path / f"{name}-{version}.dist-info").mkdir()
    monkeypatch.setattr(judge_python, "TOOLCHAIN_FOLDERS", [])
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    is_alike = sys.version_info[:2] == (3, 11) and numpy == "2.4.6"
    assert found_python() == (sys.executable if is_alike else None)


def test_a_set_up_that_cannot_fetch_says_what_to_do(toolchains, monkeypatch):
    async def unreachable(*_, **__):
        raise Exception("no route to the channel")

    monkeypatch.setattr(preparation, "found_python", lambda: None)
    monkeypatch.setattr(preparation.rattler, "solve", unreachable)
    with pytest.raises(NoJudgePython, match=r"(?s)no route to the channel.*copy the folder"):
        preparation.prepare([])


@pytest.mark.parametrize("source", ["f\"{d['a']}\"", "f\"it's {d['a']}\"", "f'''{d['a']} \"{d[\"b\"]}\"'''"])
def test_code_that_we_write_is_valid_in_the_judges_python(source):
    written = unparse(parse(source, "it"))
    assert ast.dump(ast.parse(written)) == ast.dump(ast.parse(source))
    subprocess.run([judge_python.judge_python(), "-c", f"d = dict(a=1, b=2)\n{written}"], check=True)

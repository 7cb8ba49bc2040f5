"""Small packages in each format, as files by their paths."""

import json
import zipfile

from problem_importers import FORMATS

PICTURE = b"\x89PNG\r\n\x1a\n made up"
SUM = "print(sum(map(int, input().split())))\n"
KATTIS = {
    "problem.yaml": "source: Made up\nlimits:\n  memory: 256\n",
    ".timelimit": "1\n",
    "problem_statement/problem.sv.tex": "\\problemname{Summa}\nAddera.\n",
    "problem_statement/problem.en.tex": "\\problemname{Sum}\n\\illustration{.3}{plus}{A sign}\n"
    "Add $a$\nand $b$.\n",
    "problem_statement/plus.png": PICTURE,
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/big/1.in": "50 70\n",
    "data/secret/big/1.ans": "120\n",
    "data/secret/small.in": "2 2\n",
    "data/secret/small.ans": "4\n",
    "input_validators/format.py": "a, b = map(int, input().split())\nassert a < 100, 'too large'\nexit(42)\n",
    "input_validators/format.ctd": "INT(0, 99) SPACE INT(0, 99) NEWLINE\n",
    "submissions/accepted/sum.py": SUM,
    "submissions/accepted/old.py": "print sum(map(int, raw_input().split()))\n",
    "submissions/accepted/a.out": b"\x7fELF\xff",
    "submissions/wrong_answer/three.py": "print(3)\n",
    "submissions/run_time_error/crash.py": "1 / 0\n",
}


def polygon(name, tests, assets, groups=""):
    return f"""<?xml version="1.0" encoding="utf-8"?>
<problem short-name="{name}">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>{tests}</tests><groups>{groups}</groups>
    </testset>
  </judging>
  <files><resources><file path="files/verdicts.h"/></resources></files>
  <assets>{assets}</assets>
</problem>
"""


POLYGON = {
    "problem.xml": polygon(
        "divisor",
        '<test sample="true"/><test/>',
        """<checker><source path="files/check.c"/></checker><solutions>
        <solution tag="main"><source path="solutions/main.py"/></solution>
        <solution tag="wrong-answer"><source path="solutions/two.py"/></solution>
        <solution tag="do-not-run"><source path="solutions/two.py"/></solution></solutions>""",
    ),
    "files/verdicts.h": "enum { OK, WA, PE };\n",
    "files/check.c": """#include <stdio.h>
#include "verdicts.h"
int main(int count, char **names) {
    long n, d;
    fscanf(fopen(names[1], "r"), "%ld", &n);
    if (fscanf(fopen(names[2], "r"), "%ld", &d) != 1) return PE;
    return d > 1 && n % d == 0 ? OK : WA;
}
""",
    "solutions/main.py": "print(input())\n",
    "solutions/two.py": "print(2)\n",
    "statements/english/problem-properties.json": json.dumps(
        {
            "name": "Divisor",
            "legend": "Print any divisor of $n$.\\includegraphics{n.png}",
            "input": "One integer.",
            "notes": None,
            "sampleTests": [{"input": "6\r\n", "output": "2\r\n"}],
        }
    ),
    "statements/english/n.png": PICTURE,
    **{"tests/01": "6\n", "tests/01.a": "2\n", "tests/02": "15\n", "tests/02.a": "3\n"},
}
ASKS = "print('?', flush=True)\nprint('!', input())\n"
POLYGON_GUESS = {
    "problem.xml": polygon(
        "guess", '<test sample="true"/>', '<interactor><source path="files/talk.py"/></interactor>'
    ),
    "files/talk.py": """import sys
secret, said = open(sys.argv[1]).read().strip(), input()
if said == "?":
    print(secret, flush=True)
    said = input()
sys.exit(said != f"! {secret}")
""",
    "statements/russian/problem-properties.json": json.dumps({"name": "Guess", "interaction": "Ask."}),
    **{"tests/01": "7\n", "tests/01.a": ""},
}
DMOJ = {
    "init.yml": """time_limit: 1
test_cases:
- {in: 1.in, out: 1.out, points: 10}
- {points: 30, batched: [{in: 2.in, out: 2.out}]}
- {points: 60, dependencies: [1], out: 1.out, batched: [{in: 3.in}]}
""",
    "statement.md": "Add.\n\n![A sign](plus.png)\n",
    "plus.png": PICTURE,
    **{"1.in": "1 2\n", "1.out": "3\n", "2.in": "2 2\n", "2.out": "4\n", "3.in": "0 3\n"},
}
BY_FORMAT = {"kattis": KATTIS, "polygon": POLYGON, "dmoj": DMOJ}


def write(folder, files):
    """A file whose content is None is left out."""
    for name, content in files.items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_zip(path, files, folder=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(folder + name, content)
    return path


def read(format_name, folder, changes=None):
    """The format's package, with some files changed."""
    (finding,) = FORMATS[format_name](write(folder / "sum", BY_FORMAT[format_name] | (changes or {})))
    return finding


def groups_of(problem):
    return [
        (each.name, each.case_count, each.points, each.needs, each.shares_points) for each in problem.groups
    ]

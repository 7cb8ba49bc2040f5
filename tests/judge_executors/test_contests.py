"""Checkers, interactors, groups and named files, in the real sandbox."""

from dataclasses import replace

import pytest

from judge_executors import bundle
from judge_executors.jobs import Validation
from judge_executors.large_cases import LargeCase
from judge_executors.problem import Case, Checker, Group, JuryProgram, Limits
from judge_executors.results import IT_SAID
from tests.judge_executors import contest_problems as made
from tests.judge_executors.contest_problems import GUESS, IN_FILES, SEARCH, SUBTASKS, divisor, sum_failing_on

SLOW = pytest.mark.slow


def verdicts(result):
    return " ".join(case.verdict for case in result.cases)


@pytest.mark.parametrize(
    "checker",
    [made.KATTIS_C, made.TESTLIB_PYTHON, made.COCI_CPP, pytest.param(made.KATTIS_JAVA, marks=SLOW)],
    ids=lambda each: f"{each.convention}-{each.language}",
)
def test_a_checker_accepts_refuses_gives_a_part_and_may_crash(judge, checker):
    problem = divisor(checker)
    assert judge(problem, made.LARGEST).partial_score == 1
    wrong = judge(problem, made.SMALLEST_OF_SIX)
    assert (verdicts(wrong), wrong.cases[1].stderr, wrong.partial_score) == ("AC WA", "no divisor", 0)
    assert verdicts(judge(problem, "print('x')")) == "WA SC"
    partly = judge(problem, "print(1)")
    assert (verdicts(partly), partly.partial_score) == ("WA WA", 0.25)
    crashed = judge(problem, "print(0)")
    public, _, private = crashed.message.partition(IT_SAID)
    assert (crashed.verdict, "checker failed" in public, "secret" in public) == ("IE", True, False)
    assert "the answer was secret" in private


def test_a_checker_is_confined_and_keeps_nothing_for_the_next_case(judge):
    source = """
import os, sys
folder = os.path.dirname(sys.argv[1])
is_fresh = sorted(os.listdir(folder)) == ["answer", "feedback", "input", "output"]
open(folder + "/note", "w").close()
for path, mode in (("kept", "w"), ("/etc/shadow", "r")):
    try:
        open(path, mode)
        sys.exit(1)
    except OSError:
        pass
sys.exit(not is_fresh or sys.argv[4:] != ["own", "group's"])
"""
    problem = divisor(JuryProgram("python", source, "dmoj", arguments=("own",)))
    problem = replace(problem, groups=(Group("all", 2, checker_arguments=("group's",)),))
    assert verdicts(judge(problem, "print(2)")) == "AC AC"
    assert "does not compile" in judge(divisor(JuryProgram("c", "int main(", "dmoj")), "print(2)").message


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (SEARCH, "AC"),
        (SEARCH + "print('x' * 200_000)", "AC"),  # nobody reads it, and it must not block
        (SEARCH + "exit(3)", "IR"),
        (SEARCH + "while True: pass", "TLE"),
        (SEARCH + "while True: print('x' * 60_000)", "OLE"),
        ("pass", "WA"),
        ("print(5, flush=True); input(); 1 / 0", "IR"),
        ("print('x', flush=True); input()", "WA"),  # it would fail only because the interactor has gone
        ("print('x', flush=True)\nwhile True: pass", "WA"),
        ("while True: print(' ' * 60_000)", "OLE"),
        ("print(666, flush=True); input()", "IE"),
        pytest.param("input()", "TLE", marks=SLOW),  # each waits for the other
    ],
)
def test_an_interactive_verdict_is_that_of_whichever_side_failed_first(judge, source, verdict):
    assert judge(GUESS, source).verdict == verdict


def test_a_testlib_interactor_hands_its_output_to_the_checker(judge):
    talk = "import sys; print(open(sys.argv[1]).read().strip()); open(sys.argv[2], 'w').write(input())"
    problem = replace(divisor(made.TESTLIB_PYTHON), interactor=JuryProgram("python", talk, "testlib"))
    assert verdicts(judge(problem, made.LARGEST)) == "AC AC"
    in_c = '#include <stdio.h>\nint main() { scanf("%*d"); puts("2"); }'
    assert verdicts(judge(problem, in_c, "c")) == "AC WA"


def test_a_submission_with_threads_cannot_open_the_interactors_files_or_memory(judge):
    tells = "import os, sys; print(os.getpid(), sys.argv[1]); sys.exit(input() != 'nothing')"
    racer = r"""
    #include <fcntl.h>
    #include <pthread.h>
    #include <stdio.h>
    #include <string.h>
    #include <sys/stat.h>
    #include <unistd.h>
    char path[400], wanted[2][400];
    void *swap(void *_) {
        for (int at = 0;; at++) {
            strcpy(path, at % 2 ? "/dev/null" : wanted[at / 2 % 2]);
            asm("" ::: "memory");
        }
    }
    int main() {
        int pid; pthread_t thread; struct stat found;
        scanf("%d %s", &pid, wanted[0]);
        sprintf(wanted[1], "/proc/%d/mem", pid);
        pthread_create(&thread, 0, swap, 0);
        for (int tries = 0, file; tries < 300; tries++, close(file))
            if ((file = open(path, O_RDONLY)) >= 0 && !fstat(file, &found) && S_ISREG(found.st_mode))
                return !puts("in");
        puts("nothing");
    }
    """
    problem = replace(GUESS, interactor=JuryProgram("python", tells, "dmoj"), limits=Limits(20))
    assert judge(problem, racer, "c").verdict == "AC"


@pytest.mark.parametrize(
    ("source", "expected", "score"),
    [
        (sum_failing_on(), "AC AC AC AC AC AC AC", 1),
        (sum_failing_on(1), "WA AC AC AC AC AC AC", 1),
        (sum_failing_on(2), "AC WA SC SC SC AC AC", 0.3),
        (sum_failing_on(4, 6, by="while True: pass"), "AC AC AC TLE SC TLE AC", 0.35),
    ],
)
def test_groups_give_a_partial_score(judge, source, expected, score):
    result = judge(SUBTASKS, source)
    assert (verdicts(result), result.partial_score) == (expected, score)
    assert (result.verdict == "AC") == (f"{expected} " == "AC " * 7)


def test_named_files_take_the_place_of_the_streams_and_no_other_is_written(judge):
    assert verdicts(judge(IN_FILES, made.SUM_IN_FILES)) == "AC AC"
    assert verdicts(judge(IN_FILES, "print(2)")) == "WA WA"
    assert verdicts(judge(IN_FILES, "open('input.txt', 'w')")) == "IR IR"
    assert judge(IN_FILES, "open('output.txt', 'w').write('x' * 40_000_000)").verdict == "OLE"
    assert judge(replace(IN_FILES, output_file=""), made.SUM_IN_FILES).verdict == "IR"


@SLOW
def test_a_runtime_with_threads_writes_its_named_file(judge):
    source = """
    import java.io.*;
    public class Main { public static void main(String[] a) throws Exception {
        var in = new java.util.Scanner(new File("input.txt"));
        try (var out = new PrintWriter("output.txt")) { out.println(in.nextInt() + in.nextInt()); }
    } }
    """
    assert verdicts(judge(IN_FILES, source, "java")) == "AC AC"


def test_validators_run_on_the_cases(pool):
    small = JuryProgram(
        "python", "import sys; assert int(input()) < int(sys.argv[1]), 'big'; exit(42)", "kattis"
    )
    problem = replace(
        divisor(made.KATTIS_C),
        input_validators=(small,),
        groups=(Group("all", 2, validator_arguments=("10",)),),
    )
    validated = pool.submit(Validation(problem)).result()
    assert verdicts(validated) == "AC WA" and "big" in validated.cases[1].stderr


def test_a_bundle_keeps_it_all_and_its_large_cases_stay_on_disk(judge, tmp_path, monkeypatch):
    problem = replace(
        SUBTASKS, input_validators=(made.KATTIS_C,), figures={"a.png": "AAAA"}, checker=Checker("tokens")
    )
    bundle.write_bundle(problem, tmp_path)
    monkeypatch.setattr(bundle, "LOADED_BYTES", 10)
    read = bundle.read_bundle(tmp_path)
    assert (type(read.cases[-1]), read, bundle.tests_hash(read)) == (
        LargeCase,
        problem,
        bundle.tests_hash(problem),
    )
    assert judge(read, sum_failing_on(7)).partial_score == 0.85


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"groups": (Group("a", 1, needs=("b",)), Group("b", 1))}, "only earlier groups"),
        ({"groups": (Group("a", 9),)}, "more cases"),
        ({"output_file": "../x"}, "plain names"),
        ({"interactor": replace(made.KATTIS_C, files={"a/../../x": ""})}, "cannot have a file"),
        ({"figures": {"a.html": ""}}, "cannot be named"),
        ({"kind": "script", "script": object(), "cases": (Case(""),) * 7}, "only a stdio problem"),
    ],
)
def test_a_bundle_refuses_what_cannot_be_judged(tmp_path, fields, cause):
    with pytest.raises(ValueError, match=cause):
        bundle.write_bundle(replace(SUBTASKS, **fields), tmp_path)

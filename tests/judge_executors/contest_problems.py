"""Small problems with a jury's programs, in each convention."""

from judge_executors.problem import Case, Checker, Group, JuryProgram, Limits, Problem

LIMITS = Limits(0.3, 128 * 1024)
# Any divisor above 1 is right. 0 makes the checker crash, and 1 earns a part of the points.
DIVISOR_CASES = (Case("6\n", "2\n"), Case("15\n", "3\n"))
LARGEST, SMALLEST_OF_SIX = "print(input())", "print(2)"

KATTIS_C = JuryProgram(
    "c",
    r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include "verdicts.h"
    int main(int count, char **names) {
        long n, d;
        char path[999];
        fscanf(fopen(names[1], "r"), "%ld", &n);
        if (scanf("%ld", &d) != 1) return WRONG;
        if (!d) { fputs("the answer was secret", stderr); abort(); }
        sprintf(path, "%s%s", names[3], d == 1 ? "score_multiplier.txt" : "judgemessage.txt");
        fputs(d == 1 ? "0.25" : "no divisor", fopen(path, "w"));
        return is_divisor(d, n) ? RIGHT : WRONG;
    }
    """,
    "kattis",
    {
        "verdicts.h": "enum { RIGHT = 42, WRONG };",
        "lib/divisor.c": "int is_divisor(long d, long n) { return n % d == 0; }",
    },
)
TESTLIB_PYTHON = JuryProgram(
    "python",
    """
import sys
from rule import is_divisor
n, word = int(open(sys.argv[1]).read()), open(sys.argv[2]).read().strip()
if not word.isdecimal():
    sys.exit(2)
if word == "0":
    raise ValueError("the answer was secret")
print("points 2.5" if word == "1" else "no divisor", file=sys.stderr)
sys.exit(7 if word == "1" else not is_divisor(int(word), n))
""",
    "testlib",
    {"rule.py": "def is_divisor(d, n): return n % d == 0"},
)
COCI_CPP = JuryProgram(
    "cpp",
    r"""
    #include <cstdio>
    int main(int, char **names) {
        long n, d;
        std::fscanf(std::fopen(names[1], "r"), "%ld", &n);
        if (std::fscanf(std::fopen(names[2], "r"), "%ld", &d) != 1) return 2;
        std::fputs(!d ? "the answer was secret" : d == 1 ? "partial 1/4" : "no divisor", stderr);
        return !d ? 3 : d == 1 ? 7 : n % d != 0;
    }
    """,
    "coci",
)
KATTIS_JAVA = JuryProgram(
    "java",
    """
    import java.io.*;
    import java.util.Scanner;
    public class Validator {
        public static void main(String[] names) throws Exception {
            long n = new Scanner(new File(names[0])).nextLong();
            Scanner output = new Scanner(System.in);
            if (!output.hasNextLong()) System.exit(43);
            long d = output.nextLong();
            if (d == 0) throw new Error("the answer was secret");
            try (Writer out = new FileWriter(names[2] + (d == 1 ? "score.txt" : "judgemessage.txt"))) {
                out.write(d == 1 ? "2.5" : "no divisor");
            }
            System.exit(n % d == 0 ? 42 : 43);
        }
    }
    """,
    "kattis",
)


def divisor(checker):
    return Problem(
        "divisor",
        "Print a divisor above 1.",
        DIVISOR_CASES,
        checker=Checker("own", program=checker),
        groups=(Group("all", 2, 10),),
    )


# It answers each guess with <, > or =, and allows ten. The guess 666 makes it crash.
GUESS_INTERACTOR = JuryProgram(
    "c",
    r"""
    #include <stdio.h>
    #include <stdlib.h>
    int main(int count, char **names) {
        int secret, guess;
        fscanf(fopen(names[1], "r"), "%d", &secret);
        for (int left = 10; left && scanf("%d", &guess) == 1; left -= guess != 0) {
            if (guess == 666) abort();
            if (guess) puts(guess < secret ? ">" : guess > secret ? "<" : "=");
            fflush(stdout);
            if (guess == secret) return 42;
        }
        return 43;
    }
    """,
    "kattis",
)
GUESS = Problem("guess", "Find the number.", (Case("737\n"),), interactor=GUESS_INTERACTOR, limits=LIMITS)
SEARCH = """
low, high = 1, 1000
while (answer := print(middle := (low + high) // 2, flush=True) or input()) != "=":
    low, high = (middle + 1, high) if answer == ">" else (low, middle - 1)
"""

SUM_CASES = tuple(Case(f"{n} 1\n", f"{n + 1}\n") for n in range(1, 8))
SUBTASKS = Problem(
    "subtasks",
    "Print the sum.",
    SUM_CASES,
    limits=LIMITS,
    groups=(
        Group("sample", 1),
        Group("small", 2, 20),
        Group("large", 2, 50, needs=("small",)),
        Group("each", 2, 30, shares_points=True),
    ),
)
IN_FILES = Problem("files", "Print the sum.", SUM_CASES[:2], input_file="input.txt", output_file="output.txt")
SUM_IN_FILES = "print(sum(map(int, open('input.txt').read().split())), file=open('output.txt', 'w'))"


def sum_failing_on(*numbers, by="print(0)"):
    return f"a, b = map(int, input().split())\nif a in {numbers}:\n    {by}\nprint(a + b)"

"""The sandbox on a kernel that has no Landlock, for which a seccomp filter stands in."""

import json
import subprocess
import sys

import pytest

from tests.toolchains import skip_without

JUDGE = """
import ctypes, errno, json, struct, sys
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Case, Problem

LOAD_NUMBER, JUMP_IF, RETURN, CREATE_RULESET = 0x20, 0x15, 0x06, 444
steps = [(LOAD_NUMBER, 0, 0, 0), (JUMP_IF, 0, 1, CREATE_RULESET)]
steps += [(RETURN, 0, 0, 0x50000 | errno.ENOSYS), (RETURN, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == 0
assert libc.prctl(22, 2, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0) == 0
with Pool(1) as pool:
    result = pool.submit(Job(Problem("1", "", (Case("", "safe"),)), sys.argv[1], sys.stdin.read())).result()
print(json.dumps([result.verdict, result.message or result.cases[0].output]))
"""
SWAPS_THE_PATH = """
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
volatile char path[] = "/dev/null\\0%(secret)s";
const char harmless[] = "/dev/null", secret[] = "%(secret)s";
void *swap(void *unused) {
    for (;;) {
        for (int at = 0; at < sizeof secret; at++) path[at] = secret[at];
        for (volatile int wait = 0; wait < 200; wait++) {}
        for (int at = 0; at < sizeof harmless; at++) path[at] = harmless[at];
        for (volatile int wait = 0; wait < 200; wait++) {}
    }
}
int main() {
    pthread_t thread;
    pthread_create(&thread, 0, swap, 0);
    int opened = 0;
    for (int tries = 0; tries < 300; tries++) {
        char text[20] = "";
        int file = open((char *) path, O_RDONLY);
        opened += file >= 0;
        if (file >= 0 && read(file, text, 19) > 0) return !puts(text);
        close(file);
    }
    return !puts(opened ? "safe" : "nothing could be opened");
}
"""
HONEST = {
    "python": "from threading import *\nThread(target=exec, args=['import csv; print(\"safe\")']).start()",
    "java": 'public class Main { public static void main(String[] a) { System.out.println("safe"); } }',
    "javascript": "console.log('safe')",
}


def judge_without_landlock(language, source):
    skip_without(language)
    command = [sys.executable, "-c", JUDGE, language]
    return json.loads(
        subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout
    )


def test_a_thread_cannot_swap_a_path_after_its_check(tmp_path):
    (tmp_path / "secret").write_text("hidden answer")
    assert judge_without_landlock("c", SWAPS_THE_PATH % {"secret": tmp_path / "secret"}) == ["AC", "safe\n"]


@pytest.mark.slow
@pytest.mark.parametrize("language", HONEST)
def test_programs_with_threads_still_open_their_files(language):
    assert judge_without_landlock(language, HONEST[language]) == ["AC", "safe\n"]

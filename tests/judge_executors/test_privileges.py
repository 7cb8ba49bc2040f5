"""Each privilege is really taken away, and is then the one that is missed."""

import subprocess
import sys

import pytest

from judge_executors.privileges import missing_privileges

# As a container's seccomp profile does.
FORBIDDING = """
import ctypes, errno, struct
ALLOW, FAIL = 0x7FFF0000, 0x50000
seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
for call, *first in {calls!r}:
    # Each condition has an argument's place, a comparison, which is "equal", and two values.
    conditions = b"".join(struct.pack("IIQQ", 0, 4, value, 0) for value in first)
    number = seccomp.seccomp_syscall_resolve_name(call.encode())
    assert seccomp.seccomp_rule_add_array(rules, FAIL | errno.EPERM, number, len(first), conditions) == 0
assert seccomp.seccomp_load(rules) == 0
"""
LISTING = """
from judge_executors.privileges import missing_privileges
print(*(each.name for each in missing_privileges()))
"""
CALLS = {
    "ptrace": [["ptrace"]],
    "seccomp": [["seccomp"], ["prctl", 22]],
    "process_vm_readv": [["process_vm_readv"]],
    "Landlock": [["landlock_create_ruleset"]],
    "personality": [["personality", 0x40000]],
}


@pytest.mark.parametrize("name", CALLS)
def test_a_forbidden_call_is_noticed(name):
    command = [sys.executable, "-c", FORBIDDING.format(calls=CALLS[name]) + LISTING]
    named = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert set(named) == {name, *(each.name for each in missing_privileges())}


def test_a_machine_that_judges_has_those_that_are_needed():
    assert [each.name for each in missing_privileges() if not each.without_it] == []

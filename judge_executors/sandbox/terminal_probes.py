"""Python's `input` asks, for each line, whether it reads a terminal. Through the tracer, that takes ten
times as long as the reading. So a seccomp rule of our own gives the jail's answer, which is no."""

import ctypes
import errno
import termios

from dmoj.cptbox import _cptbox

ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
ON_OTHER_ARCHITECTURES, EQUALS = 2, 4
REQUEST = 1  # the place of that argument in `ioctl`
TCGETS2 = 0x802C542A  # glibc's request from 2.42 on

_libseccomp = ctypes.CDLL(_cptbox.__file__)  # the one that the judge is linked with
_libseccomp.seccomp_init.restype = ctypes.c_void_p


class _Comparison(ctypes.Structure):
    _fields_ = [("place", ctypes.c_uint), ("kind", ctypes.c_int), ("values", ctypes.c_uint64 * 2)]


def answer_in_the_kernel() -> None:
    """For this thread and all that it starts. DMOJ's rules still hold, and answer if this fails."""
    rules = ctypes.c_void_p(_libseccomp.seccomp_init(ALLOW))
    _libseccomp.seccomp_attr_set(rules, ON_OTHER_ARCHITECTURES, ALLOW)
    ioctl = _libseccomp.seccomp_syscall_resolve_name(b"ioctl")
    for request in termios.TCGETS, TCGETS2:
        is_probe = ctypes.byref(_Comparison(REQUEST, EQUALS, (request, 0)))
        _libseccomp.seccomp_rule_add_array(rules, FAIL_WITH | errno.ENOTTY, ioctl, 1, is_probe)
    _libseccomp.seccomp_load(rules)
    _libseccomp.seccomp_release(rules)

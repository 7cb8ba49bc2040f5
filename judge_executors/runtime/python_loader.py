"""One run of a Python program: in a child of the warm parent, or for DMOJ's graders as a command."""

import _io
import _sitebuiltins
import _weakref
import atexit
import builtins
import gc
import marshal
import os
import sys
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, GetSetDescriptorType, ModuleType
from typing import Any, NoReturn

FILE_NAME = "solution.py"
MAX_STAYING_KB = 48 * 1024  # a process that has grown more is not kept, as its peak would count again
# Asking a type for its finalizer is slow in a new process, so the usual ones are known.
WITHOUT_FINALIZER = {
    *(BuiltinFunctionType, CellType, FunctionType, GetSetDescriptorType, ModuleType, _weakref.ref),
    *(dict, list, set, tuple, type),
}


def prepare_interpreter() -> None:
    # Python starts without `site`, which is what defines these and finds installed packages.
    vars(builtins).update({name: _sitebuiltins.Quitter(name, "EOF") for name in ("exit", "quit")})
    sys.path += os.environ["LIBRARIES"].split(os.pathsep)
    sys.setrecursionlimit(10**6)
    sys.set_int_max_str_digits(0)


class Program:
    """What a driver's `main` is given."""

    def __init__(self, request: int, folder: int, link: int | None) -> None:
        content = marshal.loads(_whole(request))
        os.close(request)
        self.driver, self.arguments, self.path, self.files, self._compiled, self.stays = content
        self.link = link  # a descriptor that leads to another sandbox
        self._folder = folder

    def input(self) -> bytes:
        """Python's own streams stay untouched, for a run that follows in this process."""
        return _whole(0)

    def start(self) -> Any:
        """Gives what `python_compiler` made."""
        self.start_clock()
        sys.path.append(self.path)
        sys.argv = [f"{self.path}/{FILE_NAME}", *self.arguments]
        return self.code()

    def start_clock(self) -> None:
        """CPU time counts from here, as the jail sees `fchdir`."""
        os.fchdir(self._folder)
        os.close(self._folder)

    def code(self) -> Any:
        return self._compiled and marshal.loads(self._compiled)


def _whole(descriptor: int) -> bytes:
    return os.pread(descriptor, os.lseek(descriptor, 0, os.SEEK_END), 0)


def received(
    stdin: int, stdout: int, stderr: int, request: int, folder: int, link: int | None = None
) -> Program:
    for number, descriptor in enumerate((stdin, stdout, stderr)):
        os.dup2(descriptor, number)
        os.close(descriptor)
    return Program(request, folder, link)


def run(program: Program) -> NoReturn:
    status = 1
    try:
        status = exit_status(program)
        if not program.driver:
            _shut_down()
    finally:
        os._exit(status)


def exit_status(program: Program) -> int:
    try:
        if program.driver:
            __import__(program.driver).main(program)
        elif "preamble" in program.files:
            _run_after_preamble(program)
        else:
            _run_as_main(program.start()[0], {})
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_next and trace.tb_frame.f_code.co_filename != FILE_NAME:
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    return 0


def _run_after_preamble(program: Program) -> None:
    whole, imports = program.code()
    names: dict[str, Any] = {}
    exec(imports, names)  # before the clock starts
    program.start()
    try:  # noqa: SIM105 - `contextlib` would make every fork slower
        _run_as_main(whole, names)
    except SystemExit:  # these harnesses go by the output alone
        pass


def _run_as_main(code: CodeType, names: dict[str, Any]) -> None:
    module = sys.modules["__main__"] = type(sys)("__main__")
    vars(module).update(names, __file__=sys.argv[0], __builtins__=builtins)
    exec(code, vars(module))


def _shut_down() -> None:
    """What a program can notice of Python's own exit, which takes milliseconds to free every module."""
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    objects = gc.get_objects()  # the program's own, as the parent's are frozen
    if any(hasattr(kind, "__del__") for kind in set(map(type, objects)) - WITHOUT_FINALIZER - {Program}):
        # Files first: a collection may close one before its buffer.
        _flush(sys.stdout, *[each for each in objects if isinstance(each, _io._IOBase)])
        del objects
        sys.modules.pop("__main__", None)
        gc.collect()
    _flush(sys.stdout, sys.__stdout__, sys.stderr)


def _flush(*streams: Any) -> None:
    for stream in streams:
        try:
            stream.flush()
        except Exception:  # closed, or not a stream at all
            continue


if __name__ == "__main__":
    prepare_interpreter()
    del sys.argv[0]
    with open(sys.argv[0], encoding="utf-8-sig") as file:
        _run_as_main(compile(file.read(), FILE_NAME, "exec"), {})

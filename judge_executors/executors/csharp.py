"""C# on .NET. DMOJ's own is on Mono, which lacks today's language and `PriorityQueue`."""

import json
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from dmoj.cptbox import Debugger, IsolateTracer, TracedPopen, syscalls
from dmoj.cptbox.handlers import ACCESS_ENOSYS, ACCESS_EPERM
from dmoj.cptbox.isolate import DeniedSyscall, FilesystemSyscallKind
from dmoj.executors.compiled_executor import CompiledExecutor

from judge_executors.drivers.reflection import TASK_FILE
from judge_executors.runtime import runtime_folder
from judge_executors.sandbox.confined import PROGRAM_NAME, Confined
from judge_executors.sandbox.jail import Jail
from judge_executors.sandbox.prebuilt import CACHE, prebuilt, run_tool
from judge_executors.toolchains import find_program, installation_of

DOTNET = os.path.realpath(find_program("dotnet") or "dotnet")
SOURCES = runtime_folder("csharp")
IMPLIED_NAMESPACES = (
    *("System", "System.Collections", "System.Collections.Generic", "System.IO", "System.Linq"),
    *("System.Numerics", "System.Text", "System.Text.RegularExpressions", "System.Threading"),
    "System.Threading.Tasks",
)
ENVIRONMENT = {
    "DOTNET_EnableDiagnostics": "0",  # it would make pipes and sockets
    "DOTNET_EnableWriteXorExecute": "0",  # it would map a file larger than the output limit
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_gcConcurrent": "0",
    "DOTNET_gcServer": "0",
    "DOTNET_TieredPGO": "0",
    "MALLOC_ARENA_MAX": "2",
}
COMPILER_ENVIRONMENT = {**ENVIRONMENT, "DOTNET_GCHeapHardLimit": "20000000", "DOTNET_GCgen0size": "4000000"}
YOUNG_HEAP_KB = 32 * 1024


def _check_own_thread(debugger: Debugger) -> None:
    if debugger.uarg0 != 0:
        raise DeniedSyscall(ACCESS_EPERM, "moving another process")


RUNTIME_SYSCALLS: list[Any] = [
    *("fadvise64", "fstatfs", "getsid", "membarrier"),
    ("sched_setaffinity", _check_own_thread),  # each new thread insists on it
    # A lock on a library could stall other submissions.
    *((name, ACCESS_ENOSYS) for name in ("flock", "get_mempolicy")),
]


def _newest(pattern: str) -> Path:
    found = list(Path(DOTNET).parent.glob(pattern))
    if not found:
        raise RuntimeError(f"{DOTNET} has no SDK: install dotnet-sdk.")
    return max(found, key=lambda path: list(map(int, re.findall(r"\d+", str(path)))))


@cache
def _compiler(folder: Path) -> list[str]:
    """Called directly, since `dotnet build` takes seconds."""
    csc = _newest("sdk/*/Roslyn/bincore/csc.dll")
    return [DOTNET, "exec", str(csc), "-noconfig", f"@{folder}/options.rsp", str(folder / "usings.cs")]


@prebuilt(programs=[DOTNET], texts=list(SOURCES.values()))
def _launcher(folder: Path) -> None:
    references = _newest("packs/Microsoft.NETCore.App.Ref/*/ref/net*")
    options = [
        "-nologo",
        "-optimize",
        "-unsafe",
        "-warn:0",
        "-parallel-",
        "-define:ONLINE_JUDGE",
        "-utf8output",
    ]
    options += [f'-reference:"{library}"' for library in sorted(references.glob("*.dll"))]
    framework = {"name": "Microsoft.NETCore.App", "version": references.name.removeprefix("net") + ".0"}
    files = {
        **SOURCES,
        "options.rsp": "\n".join(options),
        "usings.cs": "".join(f"global using {name};\n" for name in IMPLIED_NAMESPACES),
        "launcher.runtimeconfig.json": json.dumps({"runtimeOptions": {"framework": framework}}),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    run_tool(*_compiler(folder), "-out:launcher.dll", *SOURCES, cwd=folder, **COMPILER_ENVIRONMENT)


def _with_own_path(tracer: IsolateTracer) -> IsolateTracer:
    """.NET resolves /proc/self/exe a step at a time, and the stock check fails on the steps."""
    stock_check = tracer.handle_file_access(FilesystemSyscallKind.READ, file_reg=0)

    def check(debugger: Debugger) -> None:
        if tracer.get_rel_file(debugger, reg=0) not in ("/proc/self", f"/proc/{debugger.pid}"):
            stock_check(debugger)

    tracer[syscalls.sys_readlink] = check
    return tracer


class Executor(Confined, CompiledExecutor):
    ext = "cs"
    command = "dotnet"
    runtime_dict = {"dotnet": DOTNET}
    clock_starts_at = f"/{PROGRAM_NAME}.dll"
    test_program = "Console.WriteLine(Console.ReadLine());"
    out_of_memory_marks = (b"OutOfMemoryException", b"Out of memory")
    runtime_memory_kb = YOUNG_HEAP_KB + 64 * 1024
    syscalls = compiler_syscalls = RUNTIME_SYSCALLS

    @classmethod
    def runtime_paths(cls) -> list[str]:
        return [str(installation_of(Path(DOTNET).parent)), str(CACHE), "/sys/devices/system/cpu/possible"]

    def get_security(self, *args: Any, **kwargs: Any) -> Jail:
        return _with_own_path(super().get_security(*args, **kwargs))

    def get_compiler_security(self) -> IsolateTracer:
        return _with_own_path(super().get_compiler_security())

    def get_compile_args(self) -> list[str]:
        target = "library" if TASK_FILE in self.extra_files else "exe"
        return [
            *_compiler(_launcher()),
            f"-target:{target}",
            f"-out:{PROGRAM_NAME}.dll",
            f"{PROGRAM_NAME}.cs",
        ]

    def get_compile_env(self) -> dict[str, str]:
        return {**super().get_compile_env(), **COMPILER_ENVIRONMENT}

    def get_executable(self) -> str:
        return DOTNET

    def get_cmdline(self, **kwargs: Any) -> list[str]:
        task = TASK_FILE if TASK_FILE in self.extra_files else "--"
        return [DOTNET, "exec", str(_launcher() / "launcher.dll"), task]

    def launch(self, *args: str, **kwargs: Any) -> TracedPopen:
        self._heap_kb = kwargs["memory"] + YOUNG_HEAP_KB
        return super().launch(*args, **kwargs)

    def get_env(self) -> dict[str, str]:
        return {
            **super().get_env(),
            **ENVIRONMENT,
            "CODEARENA_INTERACTIVE": str(self.is_interactive),
            "DOTNET_GCHeapHardLimit": f"{self._heap_kb * 1024:x}",
            # It reserves five times the heap by default, which can pass the limit on address space.
            "DOTNET_GCRegionRange": f"{self._heap_kb * 2048:x}",
            "DOTNET_GCgen0size": f"{YOUNG_HEAP_KB * 1024:x}",
            # Optimising at once, and not after a delay, makes times repeatable.
            "DOTNET_TieredCompilation": "0",
        }

    def parse_feedback_from_stderr(self, stderr: bytes, process: TracedPopen) -> str:
        match = re.search(rb"^(?:Uncaught|Unhandled exception\.) ([\w.+]{1,80})", stderr, re.MULTILINE)
        return match[1].decode() if match else ""

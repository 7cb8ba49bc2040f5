"""What Java, Kotlin and Scala share: one launcher and driver, and archives of classes that load fast.

DMOJ's own JVM executors want a public class and no package, and their agent slows every start.
"""

import dataclasses
import json
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from dmoj.cptbox import TracedPopen
from dmoj.cptbox.handlers import ACCESS_EPERM
from dmoj.error import CompileError
from dmoj.executors.compiled_executor import CompiledExecutor

from judge_executors.drivers.reflection import TASK_FILE
from judge_executors.runtime import runtime_folder
from judge_executors.sandbox.confined import Confined
from judge_executors.sandbox.prebuilt import CACHE, run_tool
from judge_executors.signature import Function, Parameter, Signature
from judge_executors.toolchains import find_program, home_of, installation_of

SOURCES = runtime_folder("jvm")
# All that a language's prebuilt files depend on, besides its own module and compiler.
RECIPE_TEXTS = [*SOURCES.values(), Path(__file__).read_text(encoding="utf-8")]
JAVA = find_program("java")

QUICK_START = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:CompressedClassSpaceSize=256m",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:+SuppressFatalErrorMessage",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
]
# A compiler ends long before the optimising JIT would pay for itself.
COMPILER_JVM = [*QUICK_START, "-XX:TieredStopAtLevel=1", "-Xms512m", "-Xmx1g", "-Xss16m"]
COMPILER_JVM += ["-Dkotlin.colors.enabled=false"]  # for colours, it would unpack a native library
# From Java 18 on, reflection otherwise spends tens of milliseconds on generating code.
SUBMISSION_JVM = [*QUICK_START, "-Xss16m", "-DONLINE_JUDGE=true", "-Djdk.reflect.useDirectMethodHandle=false"]
# The program waits for the JIT, so its own time does not depend on how the two share a core. All the
# JIT's threads start before the program, which is how the stopwatch knows them.
SUBMISSION_JVM += ["-Xbatch", "-XX:CICompilerCount=2", "-XX:-UseDynamicNumberOfCompilerThreads"]
YOUNG_HEAP_KB = 64 * 1024
LAUNCHER = "codearena.Launcher"
# As they stand in the constant pool of a class file.
MAIN_CONSTANTS = (b"\x01\x00\x04main", b"\x01\x00\x16([Ljava/lang/String;)V")
# The launcher loads these before the clock starts, if a class file has one of their constants.
SLOW_CLASSES = {"Scanner": (b"java/util/Scanner",), "Formatter": (b"\x00\x06printf", b"\x00\x06format")}
WARM_UP = Signature(Function("warmUp", (Parameter("nums", "array<int>"),), "list<list<int>>"))


class JvmExecutor(Confined, CompiledExecutor):
    command = "java"
    runtime_dict = {"java": JAVA and os.path.realpath(JAVA)}
    clock_starts_at = ".class"  # the runtime's own classes are in archives and jars
    compiler_threads = ("C1 Compiler", "C2 Compiler")
    out_of_memory_marks = (b"java.lang.OutOfMemoryError",)
    runtime_memory_kb = YOUNG_HEAP_KB + 96 * 1024
    syscalls = ["setrlimit"]
    compiler_syscalls = [("setrlimit", ACCESS_EPERM)]

    compiler: str  # the program from which the toolchain's folder is found
    compiler_main: str
    main_classes: tuple[str, ...] = ()
    slow_classes: tuple[str, ...] = ()

    @staticmethod
    def prebuilt_folder() -> Path:
        """What `prebuild` has filled."""
        raise NotImplementedError

    @classmethod
    def compiler_jars(cls) -> list[Path]:
        return []

    @classmethod
    def library_jars(cls) -> list[Path]:
        return []

    @classmethod
    def compiler_options(cls) -> list[str]:
        raise NotImplementedError

    @classmethod
    @cache
    def runtime_paths(cls) -> list[str]:
        jdk = home_of("java")
        folders = [jdk / "bin", jdk / "conf", jdk / "lib", home_of(cls.compiler) / "lib"]
        settings = (jdk / "lib" / "jvm.cfg").resolve().parent  # Debian keeps them in /etc
        return sorted(map(str, {*map(installation_of, folders), settings, CACHE}))

    @classmethod
    def prebuild(cls, folder: Path) -> None:
        """Compiles the launcher, and archives the classes that the compiler and a submission load."""
        tools = home_of("java") / "bin"
        for name, text in SOURCES.items():
            (folder / name).write_text(text, encoding="utf-8")
        sources = [name for name in SOURCES if not name.startswith("warm_up")]
        run_tool(tools / "javac", "-XDstringConcat=inline", "-d", "launcher", *sources, cwd=folder)
        run_tool(tools / "jar", "-c0f", "launcher.jar", "-C", "launcher", ".", cwd=folder)

        (folder / "classes").mkdir()
        (folder / TASK_FILE).write_text(json.dumps(dataclasses.asdict(WARM_UP)))
        (folder / "cases").write_text("mark\n1\n[[3,1,2]]\n")
        compile_ = [*COMPILER_JVM, *cls._compiler_arguments(folder), f"warm_up.{cls.ext}"]
        _archive(folder, "compiler", cls._compiler_path(folder), compile_)
        _archive(folder, "submission", cls._library_path(folder), [*SUBMISSION_JVM, LAUNCHER])

    @classmethod
    def _compiler_path(cls, folder: Path) -> str:
        # An empty class path would mean the working folder.
        return os.pathsep.join(map(str, cls.compiler_jars() or [folder / "launcher.jar"]))

    @classmethod
    def _library_path(cls, folder: Path) -> str:
        return os.pathsep.join(map(str, [folder / "launcher.jar", *cls.library_jars()]))

    @classmethod
    def _compiler_arguments(cls, folder: Path) -> list[str]:
        output = ["-classpath", cls._library_path(folder), "-d", "classes"]
        return [cls.compiler_main, *cls.compiler_options(), *output]

    def get_compile_args(self) -> list[str]:
        folder = self.prebuilt_folder()
        jvm = [
            *COMPILER_JVM,
            f"-XX:SharedArchiveFile={folder}/compiler.jsa",
            "-cp",
            self._compiler_path(folder),
        ]
        temporary = f"-Djava.io.tmpdir={self._file()}"
        return [self.get_command(), *jvm, temporary, *self._compiler_arguments(folder), Path(self._code).name]

    def get_compile_env(self) -> dict[str, str]:
        # Each arena reserves 64 MB of the compiler's address space.
        return {**super().get_compile_env(), "MALLOC_ARENA_MAX": "2"}

    def compile(self) -> str:
        Path(self._file("classes")).mkdir(exist_ok=True)
        super().compile()
        code = b"".join(file.read_bytes() for file in Path(self._file("classes")).rglob("*.class"))
        self.slow_classes = tuple(
            name for name, marks in SLOW_CLASSES.items() if any(map(code.__contains__, marks))
        )
        if TASK_FILE not in self.extra_files:
            self.main_classes = tuple(sorted(self._classes_that_mention_main(), key=self.main_rank))
            if not self.main_classes:
                raise CompileError("The program has no main function.")
        return self.get_executable()

    def _classes_that_mention_main(self) -> list[str]:
        root = Path(self._file("classes"))
        return [
            ".".join(file.relative_to(root).with_suffix("").parts)
            for file in sorted(root.rglob("*.class"))
            if all(map(file.read_bytes().__contains__, MAIN_CONSTANTS))
        ]

    def main_rank(self, class_name: str) -> int:
        """Of several classes with a main, the lowest is run."""
        return 0 if class_name.rpartition(".")[2] == "Main" else 1 + class_name.count("$")

    def get_executable(self) -> str:
        return self.get_command()

    def get_cmdline(self, **kwargs: Any) -> list[str]:
        folder = self.prebuilt_folder()
        # The old generation alone has the size of the limit, since one big array must fit in it.
        heap_kb = kwargs["memory"] + YOUNG_HEAP_KB
        heap = [f"-Xms{heap_kb}k", f"-Xmx{heap_kb}k", f"-Xmn{YOUNG_HEAP_KB}k"]
        classes = [f"-XX:SharedArchiveFile={folder}/submission.jsa", "-cp", self._library_path(folder)]
        uses = f"-Dcodearena.uses={','.join(self.slow_classes)}"
        options = [*SUBMISSION_JVM, *heap, *classes, uses, f"-Dcodearena.interactive={self.is_interactive}"]
        return [self.get_command(), *options, LAUNCHER, *self.main_classes, "--"]

    def parse_feedback_from_stderr(self, stderr: bytes, process: TracedPopen) -> str:
        match = re.search(rb"^Uncaught ([\w.$]{1,80})\s*\Z", stderr, re.MULTILINE)
        return match[1].decode() if match else ""


def _archive(folder: Path, name: str, class_path: str, arguments: list[str]) -> None:
    java = [JAVA, "-cp", class_path]
    with_cases = ["sh", "-c", '"$@" < cases', "sh"]
    run_tool(*with_cases, *java, f"-XX:DumpLoadedClassList={name}.list", *arguments, cwd=folder)
    dump = ["-Xshare:dump", f"-XX:SharedClassListFile={name}.list", f"-XX:SharedArchiveFile={name}.jsa"]
    # Only G1 can also archive objects, which the serial collector can then load.
    run_tool(*java, *dump, "-XX:+UseG1GC", "-Xmx1g", cwd=folder)

"""What compilers and runtimes say. Their texts are untrusted, so each is cut before a pattern sees it."""

import builtins
import re
from dataclasses import dataclass

MAX_LINE_LENGTH = 300
MAX_LINES = 200
MAX_TEMPLATE_LENGTH = 160


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
CURLY_QUOTE = re.compile("[\u2018\u2019]")
ERROR_LINE = _any(
    r"(?i:\berror\b(?:\[\w+\]| \w+\d)?:)",
    r"^\w+Error\b",
    r"\.go:\d+:",
    r"^-- .*Error",
    r"undefined reference|function main is undeclared|syntax error",
)
DRIVER_FILE = re.compile(r"(?i)driver\w*\.\w+[:(]")
DRIVER_CALL = re.compile(r"\bcrate::\w+::\w+\(")  # Rust's driver shares the solution's file
SYNTAX = _any(
    r"(?i:syntax ?error|parse error|lexical error|unterminated|unclosed|unexpected (?:token|eof|end|clos))",
    r"IndentationError|TabError|cannot be read",
    # GCC and Clang
    r"error: expected (?!.*\bargument)|stray .* in program|missing terminating",
    r"invalid (?:preprocessing|suffix)",
    r"without a previous|extraneous closing|not within (?:a )?loop",
    # javac, kotlinc and scalac
    r"error: .* expected$|illegal (?:start|character)|reached end of file|not a statement|' without '",
    r"(?i:error: expecting)|expected but .* found|expected, but .* found",
    # Go
    r"\.go:[\d:]+ (?:expected |invalid character|illegal )|not terminated|newline in string",
    # Roslyn and tsc number their parsers' errors from 1000.
    r"\bCS(?:10[0-4]\d|1056|151[3-9]|152\d|1733|8803|8641|0116)\b|\bTS1\d{3}\b",
)
RUST_SYNTAX = re.compile(r"^error: (?!cannot find|could not|linking|literal out|this (?:arith|operation))")
INTERPRETED = ("python", "ruby", "php", "javascript")  # nothing but their syntax is checked before they run
LATE_SYNTAX = re.compile(r"(?:SyntaxError|IndentationError)\b(?!.*(?:JSON|BigInt))")

NO_MAIN = _any(
    r"the solution does not define|undefined reference to .main'|undefined symbol: main\b",
    r"function main is undeclared|`main` function not found|\bCS5001\b|(?i:main.? is not defined in module)",
    r"(?i:no main (?:class|method)|main method not found|no public class|not a main package)",
    r"NoSuchMethod(?:Error|Exception)|MissingMethodException",
    r"(?:multiple definition|redefinition) of .(?:int )?main",
)
ARGUMENT_COUNT = _any(r"positional argument|Too few arguments|wrong number of arguments")
NO_MODULE = _any(
    r"ModuleNotFoundError|ImportError|LoadError|(?:Cannot|Could not) (?:find|load) module",
    r"Failed opening required",
    r"fatal error: .*(?:No such file|file not found)|package \S+ does not exist|is not in (?:std|GOROOT)",
    r"no required module|cannot find (?:package|module providing)|\bE0(?:432|463)\b",
    r"(?:undeclared|unlinked) crate",
    r"\bCS02(?:34|46)\b|is not a member of (?:package|org|com)|No module named",
    r"did you forget to .#include|is defined in header|note: include .<|is implemented but not in scope",
    r"\bCS1061\b.*definition for '(?:Select|Where|Sum|Min|Max|ToList|ToArray|OrderBy\w*|Distinct|Any|All)'",
    r"\n *(?:\d+ *\| *)?import \w",  # the line of code that the error shows
    r"undefined function (?:gmp_|bc|mb_|ctype_)",
)
UNRESOLVED = _any(
    r"name '(\w+)' is not defined|ReferenceError: (\w+) is not defined",
    r"uninitialized constant (?:\w+::)?(\w+)",
    r"undefined method [`']([\w?]+)'|undefined: (\w+)|symbol: +(?:class|variable) (\w+)",
    r"'(\w+)' (?:was not declared|undeclared|is not a member of|does not name a type|has not been)",
    r"(?:undeclared identifier|unknown type name|no template named|declaration of function) '(\w+)",
    r"no member named '(\w+)' in namespace|(?:cannot find \w[\w ,]*|undeclared type) `(\w+)`",
    r"(?:The name|namespace name|Cannot find name) '(\w+)|(?i:unresolved reference):? '?(\w+)",
    r"(?i:not found): (?:type |value )?(\w+)|(?i:not in scope):\s+([\w']+)",
)

RECURSION = _any(
    r"RecursionError|StackOverflow|SystemStackError|(?i:stack overflow)|stack level too deep",
    r"Maximum call stack|has overflowed its stack|goroutine stack exceeds|Infinite recursion|<<loop>>",
)
MEMORY = _any(
    r"MemoryError|OutOfMemory|bad_alloc|(?i:out of memory)|Allowed memory size|memory allocation of",
    r"[Hh]eap exhausted",
)
WRONG_TYPE = _any(
    r"\bTypeError\b(?!: Cannot (?:read|set) propert)|ClassCastException|InvalidCastException",
    r"interface conversion",
)
RUNTIME_ERROR_LINE = _any(
    r"^(?:panic|fatal error):|(?:Fatal error|Uncaught|Unhandled exception)\b|^terminate called",
    r"^[\w.$]*(?:Error|Exception)\b|\(\w[\w:]*(?:Error|Exception)\)$|overflowed its stack|^Stack overflow",
)
_EXCEPTIONS = """ArithmeticException ArrayIndexOutOfBoundsException ConcurrentModificationException
    EmptyStackException IllegalArgumentException IllegalStateException IndexOutOfBoundsException
    InputMismatchException NegativeArraySizeException NoSuchElementException NullPointerException
    NumberFormatException MatchError StringIndexOutOfBoundsException UnsupportedOperationException
    ArgumentException ArgumentNullException ArgumentOutOfRangeException DivideByZeroException
    FormatException IndexOutOfRangeException InvalidOperationException KeyNotFoundException
    NullReferenceException OverflowException RangeError ArgumentError FloatDomainError FrozenError
    NoMethodError DomainError DivisionByZeroError ArgumentCountError RuntimeException out_of_range
    length_error invalid_argument logic_error runtime_error bad_array_new_length"""
KNOWN_EXCEPTIONS = {*_EXCEPTIONS.split(), *(n for n in vars(builtins) if n.endswith(("Error", "Iteration")))}
# Runtimes that name no type, and signals.
PHRASES = {
    "index out of range": r"index out of (?:range|bounds)|range for slice|slice bounds|index too large",
    "division by zero": r"divide by zero|divisor of zero|floating.point exception",
    "arithmetic overflow": r"with overflow",
    "nil dereference": r"nil pointer|nil map",
    "failed unwrap": r"::unwrap\(\)|ParseIntError",
    "failed parse": r"no parse",
    "pattern match failure": r"[Nn]on-exhaustive|[Pp]attern match failure|empty list",
    "segmentation fault": r"(?i:segmentation fault|bus error)",
    "forbidden system call": r"syscall disallowed",
    "early exit": r"exited before it answered|SystemExit",
    "panic": r"\bpanic",
    "abort": r"\baborted",
}

PLACE = re.compile(
    r"^.*?\.\w{1,5}(?::\d+(?::[\d-]+)?|\(\d+,\d+\)):(?:in [`'][^']*':)? *"
    r"| in /\S+(?: on line \d+)?"
)
QUOTED = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*"|`[^`']*[`'])""")
KEPT_QUOTE = re.compile(
    r".(?:\W{1,3}|int|str|float|list|tuple|dict|set|bool|NoneType|long|double|string|char|usize|[iuf]\d\d)."
)


@dataclass(frozen=True)
class CompileError:
    line: str
    text: str  # with the notes that follow it
    is_in_driver: bool


def first_compile_error(output: str) -> CompileError:
    """Later errors often only follow from the first."""
    lines = _lines(output)[:MAX_LINES] or ["It does not compile."]
    starts = [at for at, line in enumerate(lines) if ERROR_LINE.search(line)] or [0]
    block = lines[starts[0] : starts[1] if len(starts) > 1 else None][:20]
    line = block[0]
    if line.startswith("-- "):  # Scala draws the code first
        told = [each.lstrip(" |") for each in block if re.match(r"\s*\|\s*[^\s^]", each)]
        line = told[0] if told else line
    elif re.search(r"error:(?: \[[\w-]+\])?$", line) and len(block) > 1:  # GHC goes on below
        line = f"{line} {block[1].strip(' •')}"
    is_in_driver = DRIVER_FILE.search("\n".join(block[:2])) or DRIVER_CALL.search("\n".join(block[:4]))
    return CompileError(line.strip(), "\n".join(block), bool(is_in_driver))


def is_syntax_error(error: CompileError, language: str) -> bool:
    if language == "rust":
        return bool(RUST_SYNTAX.match(error.line))
    return language in INTERPRETED or bool(SYNTAX.search(error.line))


def unresolved_name(text: str) -> str:
    match = UNRESOLVED.search(text)
    return match[match.lastindex or 0] if match else ""


def runtime_error_line(stderr: str, feedback: str) -> str:
    """The line that says what went wrong. A site keeps no stderr, and then it is the feedback."""
    lines = _lines(stderr)[-MAX_LINES:]
    for at in reversed(range(len(lines))):
        if " panicked at " in lines[at]:
            return f"panic: {''.join(lines[at + 1 : at + 2])}"
        if RUNTIME_ERROR_LINE.search(lines[at]):
            return lines[at].strip()
    told = [line for line in lines if RECURSION.search(line) or MEMORY.search(line)]
    return (told[-1] if told else feedback[:MAX_LINE_LENGTH] or "".join(lines[:1])).strip()


def exception_type(text: str) -> str:
    known = (word for word in re.findall(r"\w+", text) if word in KNOWN_EXCEPTIONS)
    phrases = (name for name, pattern in PHRASES.items() if re.search(pattern, text))
    return next(known, None) or next(phrases, "other")


def template(line: str) -> str:
    """The same for the same mistake: without places, numbers and the code's own names."""
    line = PLACE.sub("", line)
    line = QUOTED.sub(lambda quote: quote[0] if KEPT_QUOTE.fullmatch(quote[0]) else "'…'", line)
    line = re.sub(r"(undefined:|declared and not used:) \S+", r"\1 …", line)
    return re.sub(r"(?<![\w.])-?\d[\w.]*", "N", line).strip()[:MAX_TEMPLATE_LENGTH]


def _lines(text: str) -> list[str]:
    plain = CURLY_QUOTE.sub("'", COLOUR.sub("", text))
    return [line[:MAX_LINE_LENGTH].rstrip() for line in plain.splitlines() if line.strip()]

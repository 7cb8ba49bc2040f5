"""Where in the solution an exception passed. The grader makes a traceback of it, outside the sandbox."""

from collections import deque

MAX_FRAMES = 8
PLACE_MARK = "\x1f"  # `str.split` takes it for white space, so a message that was split and joined has none


def places_of(error: BaseException, file_name: str) -> str:
    """The innermost lines, each with its function's name."""
    traces: deque[tuple[int, str]] = deque(maxlen=MAX_FRAMES)
    trace = error.__traceback__
    while trace:
        if (code := trace.tb_frame.f_code).co_filename == file_name:
            traces.append((trace.tb_lineno, code.co_name))
        trace = trace.tb_next
    return "".join(f"{PLACE_MARK}{line} {name[:40]}" for line, name in traces)

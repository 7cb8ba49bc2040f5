"""The source of a checker for answers in any order. A line that counts the lines after it keeps its place."""

WORDS, LINES, ANY_CASE = False, False, False  # set for each problem, after this text

Lines = list[list[str]]


def lines_of(text: str) -> Lines:
    return [line.split() for line in (text.lower() if ANY_CASE else text).splitlines() if line.strip()]


def lists_in(lines: Lines) -> list[Lines]:
    """Each count and what it counts, if the text is made of such. Else each run of equally long lines."""
    counted: list[Lines] = []
    at = 0
    while at < len(lines) and len(lines[at]) == 1:
        count = int(lines[at][0]) if lines[at][0].isdecimal() and len(lines[at][0]) < 10 else 0
        counted += [lines[at : at + 1], lines[at + 1 : at + 1 + count]]
        at += 1 + count
    if at == len(lines) and any(counted[1::2]):
        return counted
    runs: list[Lines] = []
    for line in lines:
        if not runs or len(runs[-1][-1]) != len(line) or (len(runs) == 1 and runs[0][0][0].lower() == "yes"):
            runs.append([])
        runs[-1].append(line)
    return runs


def check(input: str, output: str, expected: str) -> bool:
    given, wanted = lines_of(output), lines_of(expected)
    if WORDS:
        given, wanted = [sorted(line) for line in given], [sorted(line) for line in wanted]
    if not LINES or len(given) != len(wanted):
        return given == wanted
    rest = iter(given)
    return all(sorted(next(rest) for _ in block) == sorted(block) for block in lists_in(wanted))

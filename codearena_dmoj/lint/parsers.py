"""Each linter's output as findings. A parser raises on output that is not a report."""

import json
import re
from collections.abc import Iterator
from xml.etree import ElementTree

from codearena_dmoj.lint.findings import LintFinding, Severity

# A file's path, with a finding; or with None, if the linter could not parse the file.
Placed = tuple[str, LintFinding | None]

SEVERITIES: dict[str, Severity] = {"fatal": "error", "error": "error", "warning": "warning"}


def _severity(word: str) -> Severity:
    return SEVERITIES.get(word.lower(), "style")


def ruff(output: str) -> Iterator[Placed]:
    for each in json.loads(output):
        rule = each["code"]
        if rule in (None, "invalid-syntax"):
            yield each["filename"], None
            continue
        is_error = rule.startswith(("F82", "F7", "F63", "E9", "PLE"))
        severity: Severity = "error" if is_error else "warning" if rule[0] in "FB" else "style"
        yield each["filename"], LintFinding(rule, severity, each["location"]["row"], each["message"])


def cppcheck(output: str) -> Iterator[Placed]:
    for error in ElementTree.fromstring(output).iter("error"):
        rule, place = error.attrib["id"], error.find("location")
        if place is None or error.get("severity") == "information":
            continue
        is_unparsed = re.match(r"syntaxError|internal|cppcheckError|unknownMacro|preprocessorError", rule)
        finding = LintFinding(
            rule, _severity(error.attrib["severity"]), int(place.attrib["line"]), error.attrib["msg"]
        )
        yield place.attrib["file"], None if is_unparsed else finding


def checkstyle(output: str) -> Iterator[Placed]:
    report = output[: output.rindex("</checkstyle>")] + "</checkstyle>"  # a count of errors may follow
    for file in ElementTree.fromstring(report).iter("file"):
        for error in (each.attrib for each in file.iter("error")):
            rule = error["source"].rpartition(".")[2].removesuffix("Check")
            finding = LintFinding(rule, _severity(error["severity"]), int(error["line"]), error["message"])
            yield file.attrib["name"], None if rule in ("Checker", "TreeWalker") else finding


def go_vet(output: str) -> Iterator[Placed]:
    for report in re.findall(r"(?ms)^\{$.*?^\}$", output):
        for analysers in json.loads(report).values():
            for rule, found in analysers.items():
                for each in found:
                    path, line, _ = each["posn"].rsplit(":", 2)
                    yield path, LintFinding(rule, "warning", int(line), each["message"])


def hlint(output: str) -> Iterator[Placed]:
    for each in json.loads(output):
        message = f"{each['from']} could be {each['to']}" if each["to"] else each["hint"]
        finding = LintFinding(each["hint"], _severity(each["severity"]), each["startLine"], message)
        yield each["file"], None if finding.severity == "error" else finding  # its only errors are of parsing


def eslint(output: str) -> Iterator[Placed]:
    for file in json.loads(output):
        for each in file["messages"]:
            if each.get("fatal"):
                yield file["filePath"], None
            elif each["ruleId"]:
                severity: Severity = "error" if each["severity"] == 2 else "warning"
                yield file["filePath"], LintFinding(each["ruleId"], severity, each["line"], each["message"])


def clippy(output: str) -> Iterator[Placed]:
    for each in map(json.loads, output.splitlines()):
        place = next((span for span in each["spans"] if span["is_primary"]), None)
        while place and place["expansion"]:  # from inside a macro to its use
            place = place["expansion"]["span"]
        if place and each["code"]:
            finding = LintFinding(each["code"]["code"], "warning", place["line_start"], each["message"])
            yield place["file_name"], finding


def rubocop(output: str) -> Iterator[Placed]:
    for file in json.loads(output)["files"]:
        for each in file["offenses"]:
            rule = each["cop_name"]
            finding = LintFinding(
                rule, _severity(each["severity"]), each["location"]["line"], each["message"]
            )
            yield file["path"], None if rule == "Lint/Syntax" else finding


def phpcs(output: str) -> Iterator[Placed]:
    for path, file in json.loads(output)["files"].items():
        for each in file["messages"]:
            rule = ".".join(each["source"].split(".")[:3])
            finding = LintFinding(rule, _severity(each["type"]), each["line"], each["message"])
            yield path, None if rule.startswith(("Internal.", "Generic.PHP.Syntax")) else finding


def ktlint(output: str) -> Iterator[Placed]:
    for file in json.loads(output):
        for each in file["errors"]:
            finding = LintFinding(each["rule"], "style", each["line"], each["message"])
            yield file["file"], finding if each["rule"] else None

"""How often the classifier agrees with `failure_labels.csv`, which is model-labelled.

CODEARENA_HOME=... python benchmarks/failure_classes.py

The arena must hold the samples named below. A label's digest is of a task id and code.

The labels are of 55 wrong answers and 45 other failures, drawn at random from the programs published in
Md-Ashraful-Pramanik/MapCoder (APPS, xCodeEval, HumanEval), YerbaPage/MGDebugger (HumanEval) and
emrgnt-cmplxty/zero-shot-replication (LeetCode). None is `no_code`, `truncated`, `recursion` or
`output_format`, which the tests cover.
"""

import csv
import hashlib
import os
from dataclasses import replace
from pathlib import Path

import django

from judge_executors.results import CaseResult, Result, Verdict

SITE_OUTPUT_LENGTH = 64


def as_on_a_site(result: Result) -> Result:
    cases = (replace(case, stderr="", output=case.output[:SITE_OUTPUT_LENGTH]) for case in result.cases)
    return replace(result, cases=tuple(cases))


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "codearena_dmoj.hosts.standalone.settings"
    django.setup()
    from codearena_dmoj.models import Submission
    from codearena_dmoj.problems.lookup import bundle_of
    from codearena_dmoj.submissions.failures import Answer, failure_of

    with Path(__file__).with_name("failure_labels.csv").open() as file:
        labels = [(row["digest"], row["failure"]) for row in csv.DictReader(file)]
    failed = {
        hashlib.sha256(f"{each.problem.task_id}\n{each.source}".encode()).hexdigest()[:16]: each
        for each in Submission.objects.filter(is_solved=False).select_related("problem")
    }
    found = [(failed[digest], label) for digest, label in labels if digest in failed]
    for view_name, view in (("standalone", lambda result: result), ("with a site's fields", as_on_a_site)):
        agreed = 0
        for each, label in found:
            cases = tuple(CaseResult(**case | {"verdict": Verdict(case["verdict"])}) for case in each.cases)
            result = view(Result(Verdict(each.verdict), cases, each.message))
            failure = failure_of(result, Answer(each.language, each.source, bundle_of(each.problem)))
            agreed += failure.name == label
            if failure.name != label:
                print(f"  {each.problem}: {failure.name}, labelled {label}: {failure.evidence[:80]}")
        print(
            f"{view_name}: {agreed} of {len(found)} agree; {len(labels) - len(found)} are not in this arena"
        )


if __name__ == "__main__":
    main()

"""Judges the code that we extract from raw replies, and compares it with the verdicts that were published.

python benchmarks/reply_extraction.py FORMAT PROBLEMS REPLIES...

A line of REPLIES has a `task_id`, a `response` and a `published_pass`.

The docs' figures use 93 HumanEval and 83 APPS replies by ChatGPT, GPT-4 and Gemini from
Md-Ashraful-Pramanik/MapCoder, picked for variety of layout.
"""

import sys
from collections import Counter
from pathlib import Path

from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.questions import question_of
from judge_executors.jobs import Job
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from problem_importers import FORMATS
from problem_importers.rows import read_rows


def main(form: str, problems_path: str, *reply_paths: str) -> None:
    problems = {
        each.task_id: each for each in FORMATS[form](Path(problems_path)) if isinstance(each, Problem)
    }
    counts: Counter[str] = Counter()
    with Pool(1) as pool:
        for row in (row for path in reply_paths for row in read_rows(Path(path))):
            problem, published = problems[str(row.fields["task_id"])], row.fields["published_pass"]
            code = extract_code(row.fields["response"], question_of(problem, "python"))
            verdict = pool.submit(Job(problem, "python", code, stop_at_failure=True)).result().verdict
            ours = verdict == "AC"
            counts.update(
                replies=1, published=published, ours=ours, lost=published > ours, gained=ours > published
            )
            if ours != published:
                print(f"{row.place}: {verdict}, published as a {'pass' if published else 'failure'}")
    print(", ".join(f"{name} {int(count)}" for name, count in counts.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])

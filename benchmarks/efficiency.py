"""Whether the Efficiency Score tells algorithms apart, before and after `testgen --offline`.

PROBLEMS is a file of HumanEval or HumanEval+. ENAMEL is a folder with `expert.jsonl` and `canonical.jsonl`:
samples that hold the files `enamel-references.json` and `humaneval-canonical.json` of q-rz/enamel.
All goes through the commands, and is scored with the default tolerance.
"""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import click

from benchmarks.contenders import STANDALONE, Bench, write_lines
from problem_importers.rows import read_rows
from scoring.points import DEFAULT_RULES, efficiency_score

PATH = click.Path(exists=True, path_type=Path)
Times = dict[str, float]  # of the accepted samples, by task id


def times_of(bench: Bench, samples: Path, model: str, task_ids: set[str]) -> Times:
    rows = [row.fields for row in read_rows(samples) if row.fields["task_id"] in task_ids]
    path = write_lines(bench.new_folder() / "samples.jsonl", rows)
    lines = bench.judged(*STANDALONE, "evaluate", path, "--model", model, "--json").lines
    return {line["task_id"]: line["time_ms"] for line in lines if line["verdict"] == "AC"}


def scores(times: list[float]) -> list[float]:
    return [efficiency_score(ms, sorted(times), DEFAULT_RULES) for ms in times]


def print_figures(label: str, expert: Times, canonical: Times, models: list[Times]) -> None:
    both = {task: scores([expert[task], canonical[task]]) for task in expert.keys() & canonical.keys()}
    signs = Counter((one > other) - (one < other) for one, other in both.values())
    print(f"{label}: both solve {len(both)}. Experts ahead on {signs[1]}, behind on {signs[-1]}.")
    print("  Behind on:", *sorted(task for task, (one, other) in both.items() if one < other))
    solvers = defaultdict(list)
    for task, ms in (pair for times in models for pair in times.items()):
        solvers[task].append(ms)
    if contested := [scores(times) for times in solvers.values() if len(times) > 1]:
        differing = sum(len(set(each)) > 1 for each in contested)
        print(f"  The models' scores differ on {differing} of {len(contested)} problems that two solve.")
    print("  Accepted samples:", sum(map(len, (expert, canonical, *models))), flush=True)


@click.command(help=__doc__)
@click.argument("problems", type=PATH)
@click.argument("enamel", type=PATH)
@click.option("--models", type=PATH, help="A folder with a file of samples for each model.")
@click.option("--part", nargs=2, default=(0, 1), metavar="K N", help="Only every Nth problem, from the Kth.")
def main(problems: Path, enamel: Path, models: Path | None, part: tuple[int, int]) -> None:
    rows = [row.fields for row in read_rows(problems)][part[0] :: part[1]]
    rows = [row | {"plus_input": []} if "plus_input" in row else row for row in rows]
    task_ids = {row["task_id"] for row in rows}
    files = [enamel / "expert.jsonl", enamel / "canonical.jsonl", *sorted(models.iterdir() if models else ())]
    for label in "Before", "After":
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(Path(folder))
            bench.run(*STANDALONE, "import", "humaneval", write_lines(bench.folder / "rows.jsonl", rows))
            if label == "After":
                seconds, reports = bench.judged(*STANDALONE, "testgen", "--offline", "--json")
                timed = sum(bool(each["timed"]) for each in reports)
                print(f"{timed} of {len(reports)} problems got workloads, in {seconds:.0f} s.")
            expert, canonical, *others = (times_of(bench, file, file.stem, task_ids) for file in files)
            print_figures(label, expert, canonical, others)


if __name__ == "__main__":
    main()

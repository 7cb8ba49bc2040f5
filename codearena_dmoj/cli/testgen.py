import dataclasses
from contextlib import closing
from typing import Any

import click

from codearena_dmoj.arenas.local import LocalArena
from codearena_dmoj.cli.generation import finish, generation_of, generation_options, percent, print_report
from codearena_dmoj.cli.import_ import print_verification
from codearena_dmoj.cli.options import dataset_option, jobs_option, json_option, print_json
from codearena_dmoj.common.progress import printable, progress_bar, tracked
from codearena_dmoj.errors import BadSetUp, NotFound, Refused
from codearena_dmoj.imports import verification
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.lookup import bundle_of, in_dataset, problem_named, summary_of
from codearena_dmoj.test_generation.generation import in_threads
from codearena_dmoj.test_generation.versions import roll_back
from judge_executors.pool import Pool
from judge_executors.results import JudgeFault
from testgen import audits

task_ids_argument = click.argument("task_ids", metavar="[TASK_ID]...", nargs=-1)


@click.command()
@task_ids_argument
@dataset_option
@generation_options
@click.option("--dry-run", is_flag=True, help="Show what would change. The model is still asked.")
@click.option("--rollback", is_flag=True, help="Take out the tests that were last added, and judge again.")
@jobs_option
@json_option
def testgen(
    task_ids: tuple[str, ...],
    dataset: str | None,
    generation_settings: dict[str, Any],
    dry_run: bool,
    rollback: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Add tests that have valid inputs and agreed outputs, and judge the submissions again.

    A problem that is held out for its several right answers first gets a checker, and is released.
    Replies are cached, so the same command again goes on, and pays for nothing twice.
    """
    problems = _problems(task_ids, dataset)
    if rollback:
        if not task_ids and not dataset:
            raise Refused("Name the problems to roll back, or their --dataset.")
        return _roll_back(problems, jobs, dry_run, as_json)
    generation = generation_of(**generation_settings)
    with Pool(jobs) as pool, tracked("Generating tests", len(problems)) as show:
        for number, report in enumerate(generation.for_problems(problems, pool, dry_run), 1):
            show(number)
            click.echo(f"Problem {number} of {len(problems)}", err=True)
            if as_json:
                print_json(dataclasses.asdict(report))
            else:
                print_report(report, dry_run)
    return finish(generation)


@click.command()
@task_ids_argument
@dataset_option
@click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    default=0.8,
    help="Tests with a lower mutation score are weak.  [default: 0.8]",
)
@jobs_option
@json_option
def audit(
    task_ids: tuple[str, ...], dataset: str | None, min_score: float, jobs: int | None, as_json: bool
) -> None:
    """List weak suites, and references that fail their own tests. It changes nothing."""
    problems = _problems(task_ids, dataset)

    def audited(problem: StoredProblem) -> audits.Audit:
        bundle = bundle_of(problem)
        try:
            return audits.audit(bundle, pool) if bundle else audits.Audit(note="it is the site's own problem")
        except JudgeFault as error:
            raise BadSetUp(f"The judge failed on {problem}: {error}") from None

    lines: list[dict[str, Any]] = []
    with (
        Pool(jobs) as pool,
        progress_bar("Auditing", len(problems)) as show,
        closing(in_threads(audited, problems, pool.size)) as found_audits,
    ):
        for problem, found in zip(problems, found_audits, strict=True):
            is_weak = found.mutation_score is not None and found.mutation_score < min_score
            named = {"task_id": problem.task_id, "cases": problem.case_count, "is_weak": is_weak}
            lines.append(named | dataclasses.asdict(found))
            show(len(lines))
    for line in lines:
        (print_json if as_json else _print_findings)(line)
    if not as_json:
        weak, unmeasured = (sum(bool(line[name]) for line in lines) for name in ("is_weak", "note"))
        click.echo(f"Audited {len(lines)}: weak {weak}, not measured {unmeasured}.")


@click.command()
@task_ids_argument
@dataset_option
@jobs_option
@json_option
def verify(task_ids: tuple[str, ...], dataset: str | None, jobs: int | None, as_json: bool) -> None:
    """Run stored problems' references, as `import --verify` does. Hold out a problem that none passes."""
    problems = {problem.code: problem for problem in _problems(task_ids, dataset)}
    summaries = list(map(summary_of, problems.values()))
    with Pool(jobs) as pool:
        found = verification.verify(LocalArena(), summaries, lambda each: bundle_of(problems[each.id]), pool)
    if as_json:
        print_json(dataclasses.asdict(found))
    else:
        print_verification(found)


def _print_findings(line: Any) -> None:
    if line["is_weak"]:
        score = percent(line["mutation_score"])
        said = f"weak: its {line['cases']} cases kill {score} of the mutants, but not {line['survivors'][0]}"
        click.echo(printable(f"{line['task_id']}: {said}"))
    for name, verdict in line["failing_references"].items():
        click.echo(printable(f"{line['task_id']}: {name} fails its own tests ({verdict})"))


def _roll_back(problems: list[StoredProblem], jobs: int | None, is_dry_run: bool, as_json: bool) -> None:
    with Pool(jobs) as pool:
        for problem in problems:
            removed = roll_back(problem, pool, is_dry_run)
            if as_json:
                print_json({"task_id": problem.task_id, "removed": removed})
            else:
                click.echo(
                    printable(
                        f"{problem.task_id}: {'would remove' if is_dry_run else 'removed'} {removed} cases"
                    )
                )


def _problems(task_ids: tuple[str, ...], dataset: str | None) -> list[StoredProblem]:
    among = in_dataset(dataset).defer("statement").order_by("id")
    problems = list(dict.fromkeys(problem_named(name, among) for name in task_ids) or among)
    if not problems:
        raise NotFound("There are no problems yet. Bring some in with `import`.")
    return problems

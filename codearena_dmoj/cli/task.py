import textwrap
from pathlib import Path

import click

from codearena_dmoj.cli.options import jobs_option, json_option, print_json
from codearena_dmoj.common.progress import printable, warn
from judge_executors.pool import Pool
from judge_executors.tasks.flaws import task_flaws
from problem_importers import tasks
from problem_importers.tasks.scaffold import scaffold


@click.group()
def task() -> None:
    """Write and check tasks, which are graded by pytest tests."""


@task.command()
@click.argument("folder", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Write a small, working task to edit. The folder's name is the task's id."""
    scaffold(folder.expanduser())
    click.echo(printable(f"Wrote {folder}. Edit it, and then run `codearena task check {folder}`."))


@task.command()
@click.argument("path", type=click.Path(path_type=Path), default=".")
@jobs_option
@json_option
def check(path: Path, jobs: int | None, as_json: bool) -> None:
    """Prove that the reference passes, the starter fails, and each known-wrong solution fails its test.

    PATH is a task's folder, a folder of them, or `builtin`. The exit status is 1 if a task has a flaw.
    """
    problems = list(tasks.read(path.expanduser()))
    flawed = 0
    with Pool(jobs) as pool:
        for problem in problems:
            flaws = task_flaws(problem, pool)
            flawed += bool(flaws)
            if problem.task and problem.task.shares_process:
                warn(f"{problem.task_id} shares its process with the code, which can then forge a pass.")
            if as_json:
                print_json({"task_id": problem.task_id, "ok": not flaws, "flaws": flaws})
            else:
                lines = [
                    f"{problem.task_id}: {'FLAWED' if flaws else 'ok'}",
                    *(textwrap.indent(flaw, "  ") for flaw in flaws),
                ]
                click.echo(printable("\n".join(lines)))
    if flawed:
        raise click.ClickException(f"{flawed} of {len(problems)} tasks have flaws.")

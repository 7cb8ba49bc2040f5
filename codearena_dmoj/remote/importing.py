"""Importing into a remote arena. What needs a sandbox runs here, and finished bundles are sent."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from codearena_dmoj.batches import batches
from codearena_dmoj.client import Arena
from codearena_dmoj.client.replies import Skip
from codearena_dmoj.models import StoredProblem
from codearena_dmoj.problems.importing import Import, ImportOptions, ImportReport, bundle_in, finished
from codearena_dmoj.problems.verifying import Verification, verify
from codearena_dmoj.problems.zipping import unzipped, zipped
from judge_executors.pool import Pool
from judge_executors.problem import Problem
from judge_executors.scratch import scratch_folder
from problem_importers import Finding, Skipped


def import_remotely(
    arena: Arena,
    read: Callable[[], Iterable[Finding]],
    dataset: str,
    options: ImportOptions,
    with_tests: Callable[[Problem, Pool], Problem] | None = None,
) -> ImportReport:
    stored = {
        each.task_id.casefold(): (each.source_hash, each.statement_hash) for each in arena.versions(dataset)
    }
    job = Import(dataset, options, stored)
    job.plan(read())
    with Pool() as pool, scratch_folder("import") as scratch:
        copies = _Copies(Path(scratch))

        def send(bundle: Problem, source_hash: str) -> None:
            stronger = with_tests(bundle, pool) if with_tests else bundle
            content = zipped(stronger)
            if stronger is not bundle or stored.get(bundle.task_id.casefold(), ("",))[0] != source_hash:
                arena.upload(
                    content,
                    dataset,
                    update=options.update,
                    embargo_until=options.embargo_until,
                    source_hash=source_hash,
                )
            if job.verifies or with_tests:
                copies.add(bundle.task_id, content)

        job.store(read(), pool, send)
        if job.verifies or with_tests:
            for finding in read():  # those that the arena had already
                if not isinstance(finding, Skipped):
                    task_id = bundle_in(finding).task_id
                    if job.has(task_id) and not copies.has(task_id):
                        with suppress(ValueError):  # its reference cannot run on this machine
                            send(finished(finding, pool), stored[task_id.casefold()][0])
        if job.verifies:
            job.report.verification = _verify(arena, job, copies, pool)
    job.list_held_out((each.task_id, each.held_out) for each in arena.problems(dataset=dataset))
    for batch in batches(job.left_out()):
        arena.note_skips(dataset, [Skip(task_id=each.id, reason=each.reason) for each in batch])
    return job.report


class _Copies:
    """Bundles on disk. Asking the arena for them would stop the curator's own attempts from counting."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path] = {}

    def has(self, task_id: str) -> bool:
        return task_id.casefold() in self._paths

    def add(self, task_id: str, content: bytes) -> None:
        self._paths[task_id.casefold()] = path = self._folder / str(len(self._paths))
        path.write_bytes(content)

    def read(self, problem: StoredProblem) -> Problem:
        return unzipped(self._paths[problem.task_id.casefold()])


def _verify(arena: Arena, job: Import, copies: _Copies, pool: Pool) -> Verification:
    def save(problem: StoredProblem) -> None:
        # Sending a reason that it has already would make that a curator's decision.
        changed = {"held_out": problem.held_out} if problem.held_out != reasons[problem.code] else {}
        arena.change_problem(problem.code, reference_times_ms=problem.reference_times_ms, **changed)

    columns = {"dataset", "task_id", "held_out", "is_curated", "reference_times_ms"}
    problems = [
        StoredProblem(code=each.id, **each.model_dump(include=columns))
        for each in arena.problems(dataset=job.dataset)
        if copies.has(each.task_id)
    ]
    reasons = {problem.code: problem.held_out for problem in problems}
    return verify(problems, pool, job.options.time_references, copies.read, save)

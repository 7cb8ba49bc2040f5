"""Checks that this machine can judge."""

from collections.abc import Iterator

from codearena_dmoj.hosts.diagnosis import Diagnosis, fault, sound
from codearena_dmoj.hosts.standalone.fleet import FleetStatus, fleet_status
from codearena_dmoj.hosts.standalone.home import HOME
from judge_executors.jobs import SelfTest
from judge_executors.judge_python import NoJudgePython, judge_python
from judge_executors.languages import LANGUAGES
from judge_executors.pool import Pool
from judge_executors.privileges import missing_privileges
from judge_executors.toolchains import missing_toolchain

SANDBOX_HINT = "It has ptrace and seccomp. Look for a full disk, or a limit on processes or memory."
TOOLCHAIN_HINT = "`make languages`, in a checkout, installs a toolchain that is known to work."


def diagnose(tests_languages: bool) -> Iterator[Diagnosis]:
    yield sound(f"The arena's data is in {HOME}.")
    if fleet := fleet_status():
        yield from _fleet(fleet)
    try:
        yield sound(f"The judge's Python is {judge_python()}.")
    except NoJudgePython as error:
        yield fault("E004", str(error), "Nothing can be judged on this machine until then.", "python")
        return
    with Pool() as pool:
        # Python needs no toolchain, so its test is the sandbox's.
        if cause := pool.submit(SelfTest("python")).result().message:
            yield from _why_no_sandbox(cause.strip())
            return
        for each in missing_privileges():
            if each.without_it:
                yield fault("I002", f"The sandbox lacks {each.name}, so {each.without_it}.", each.cure)
        yield sound(f"{LANGUAGES['python'].label} passes its self-test in the sandbox.", "python")
        missing = {
            name: missing_toolchain(language) for name, language in LANGUAGES.items() if name != "python"
        }
        tests = {
            name: pool.submit(SelfTest(name)) for name in missing if tests_languages and not missing[name]
        }
        for name, lack in missing.items():
            label = LANGUAGES[name].label
            if lack:
                yield fault("I001", lack, TOOLCHAIN_HINT, name)
            elif name not in tests:
                continue
            elif cause := tests[name].result().message:
                yield fault("W003", f"{label} fails its self-test: {cause.strip()}", TOOLCHAIN_HINT, name)
            else:
                yield sound(f"{label} passes its self-test in the sandbox.", name)


def _why_no_sandbox(cause: str) -> Iterator[Diagnosis]:
    needed = [each for each in missing_privileges() if not each.without_it]
    for each in needed:
        yield fault("E004", f"The sandbox lacks {each.name}, so nothing can be judged.", each.cure, "python")
    if not needed:
        yield fault("E004", f"The sandbox cannot run Python: {cause}", SANDBOX_HINT, "python")


def _fleet(fleet: FleetStatus) -> Iterator[Diagnosis]:
    if fleet.broker_failure:
        yield fault("E005", fleet.broker_failure, "Submissions are kept until it answers.")
    else:
        yield sound("The broker answers.")
    for worker in fleet.workers:
        yield sound(f"The worker {worker.name} judges {', '.join(worker.languages)}, {worker.jobs} at once.")
    if not fleet.workers:
        yield fault("W004", "No worker is online, so nothing is judged.", "Start `codearena worker`.")

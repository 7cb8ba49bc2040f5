import json
from dataclasses import replace

import pytest

from codearena_dmoj.exports.bundle_rows import bundle_from, judging_of
from codearena_dmoj.models import StoredProblem, Submission
from codearena_dmoj.problems.lookup import bundle_of
from judge_executors.bundle import write_bundle
from tests.codearena_dmoj.helpers import board, evaluate
from tests.provider import failure, fenced, prompt_of
from tests.testgen.made_up import DISTANCE, FORGETS_SIGN, references, reply_to


@pytest.fixture
def bundle(tmp_path):
    write_bundle(DISTANCE, tmp_path / "distance")
    return tmp_path / "distance"


@pytest.fixture
def generate(run, provider, bundle):
    """Runs `testgen` on the imported problem, against the scripted provider."""
    provider.answer = lambda request: fenced(reply_to(prompt_of(request)))
    run("import", "bundle", bundle)

    def generate(*options, status=0):
        ran = run("testgen", "--base-url", provider.url, "--json", "--max-cases", 6, *options, status=status)
        return json.loads(ran.stdout) if ran.stdout else ran.stderr

    return generate


def cases():
    return bundle_of(StoredProblem.objects.get()).cases


@pytest.mark.slow
def test_new_tests_cost_a_wrong_solution_its_ac_until_they_are_rolled_back(
    run, generate, provider, bundle, tmp_path
):
    for model, source in {"careful": DISTANCE.references[0].source, "hasty": FORGETS_SIGN}.items():
        evaluate(run, tmp_path, model, [{"task_id": "distance", "solution": source}])
    foreseen = generate("--dry-run")
    assert cases() == DISTANCE.cases and board(run)["hasty"]["solved"] == 1
    assert [request["model"] for request in provider.requests] == ["gpt-4o"] * 3

    line = generate()
    assert line == foreseen and len(provider.requests) == 3
    assert (line["task_id"], line["added"], line["version"]) == ("distance", 6, 1)
    [loss] = line["lost"]
    a, b = map(int, loss["input"].split())
    assert (loss["account"], loss["verdict"], a < b) == ("hasty", "WA", True)
    assert cases()[loss["case"] - 1].input == loss["input"]
    assert {name: row["solved"] for name, row in board(run).items()} == {"careful": 1, "hasty": 0}

    assert generate()["added"] == 0 and len(provider.requests) == 3
    run("import", "bundle", bundle)
    assert len(cases()) == 7

    assert generate("distance", "--rollback") == {"task_id": "distance", "removed": 6}
    assert cases() == DISTANCE.cases and board(run)["hasty"]["solved"] == 1
    assert not Submission.objects.filter(verdict=None).exists()


def test_a_spent_budget_stops_the_run_and_the_next_goes_on(generate, provider):
    StoredProblem.objects.update(held_out="The statement is unclear.", is_curated=True)
    assert "budget of 100 tokens is spent" in generate("--token-budget", 100, status=1)
    assert len(provider.requests) == 1 and cases() == DISTANCE.cases
    assert generate()["added"] == 6 and len(provider.requests) == 3
    assert StoredProblem.objects.get().held_out == "The statement is unclear."


def test_replies_without_code_leave_the_problem_as_it_was(generate, provider):
    provider.play("Sorry, I cannot help with that.")
    line = generate()
    assert (line["added"], cases()) == (0, DISTANCE.cases) and "no code" in line["note"]
    generate()
    assert len(provider.requests) == 3
    generate("--ask-again")
    assert len(provider.requests) == 6


def test_a_providers_fault_is_reported_and_not_cached(generate, provider):
    provider.play(failure(400, "The prompt is too long."))
    assert "the provider failed" in generate(status=1)["note"]
    provider.play(failure(401, "Incorrect API key."))
    assert "refuses the API key" in generate(status=1)


def test_bad_usage_is_refused(run, bundle):
    assert "no problems yet" in run("testgen", "--offline", status=2).stderr
    assert "needs --generate-tests" in run("import", "bundle", bundle, "--offline", status=2).stderr
    run("import", "bundle", bundle)
    assert 'no problem "other"' in run("testgen", "other", "--offline", status=2).stderr
    assert "must be a URL" in run("testgen", "--base-url", "nonsense", status=2).stderr
    assert "Name the problems" in run("testgen", "--rollback", status=2).stderr


def test_an_audit_lists_weak_suites_and_failing_references(run, tmp_path):
    write_bundle(replace(DISTANCE, references=(*DISTANCE.references, *references("print(0)"))), tmp_path)
    run("import", "bundle", tmp_path)
    said = run("audit").stdout
    assert "distance: weak: its 1 cases kill 56% of the mutants" in said
    assert "distance: reference 2 fails its own tests (WA)" in said


@pytest.mark.slow
def test_import_generates_tests_here_or_for_another_arena(run, provider, bundle, arena):
    provider.answer = lambda request: fenced(reply_to(prompt_of(request)))
    command = ("import", "bundle", bundle, "--generate-tests", "--base-url", provider.url, "--max-cases", 4)
    assert json.loads(run(*command, "--json").stdout)["generated"][0]["added"] == 4
    assert len(cases()) == 5

    token = json.loads(arena.run("account", "add", "keeper", "--role", "curator", "--json").stdout)["token"]
    remote = ("--url", arena.url, "--token", token)
    run("import", "bundle", bundle, *remote)
    assert "added 4 cases" in run(*command, *remote).stdout
    run("import", "bundle", bundle, *remote)
    rolled_back = arena.run("testgen", "distance", "--rollback", "--json").stdout
    assert json.loads(rolled_back)["removed"] == 4 and len(provider.requests) == 3


@pytest.mark.slow
def test_workloads_rank_a_slow_solution_lower_and_outlast_an_import_and_an_export(run, tmp_path):
    row = {
        "task_id": "Made/1",
        "prompt": 'def total(n):\n    """Add up the numbers below n."""\n',
        "entry_point": "total",
        "canonical_solution": "    return n * (n - 1) // 2\n",
        "test": "def check(candidate):\n    assert candidate(3) == 3\n",
    }
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    run("import", "humaneval", tmp_path / "rows.jsonl")
    for model, body in {"quick": row["canonical_solution"], "slow": "    return sum(range(n))"}.items():
        evaluate(run, tmp_path, model, [{"task_id": "Made/1", "completion": body}])

    line = json.loads(run("testgen", "--offline", "--json", "--max-cases", 4).stdout)
    assert (line["added"], line["timed"], line["lost"]) == (4, 4, [])
    scores = {name: (each["solved"], each["efficiency"]) for name, each in board(run).items()}
    assert scores == {"quick": (1, 1), "slow": (1, 0.5)}
    assert Submission.objects.get(account__name="slow").growth[-1] == {
        "size": 10**12,
        "ms": None,
        "memory_kb": None,
    }

    stored = bundle_of(StoredProblem.objects.get())
    assert (
        bundle_from(
            {"judging": judging_of(stored, ""), "task_id": "", "kind": "script"}, [{"input": ""}]
        ).workloads
        == stored.workloads
    )
    (tmp_path / "rows.jsonl").write_text(
        json.dumps(row | {"canonical_solution": "    return (n * n - n) // 2"})
    )
    run("import", "humaneval", tmp_path / "rows.jsonl")
    assert bundle_of(StoredProblem.objects.get()).workloads == stored.workloads
    assert json.loads(run("testgen", "Made/1", "--rollback", "--json").stdout)["removed"] == 4
    assert set(Submission.objects.values_list("growth", flat=True)) == {None}


def test_generators_may_each_have_a_block_of_their_own(generate, provider):
    def answer(request):
        blocks = reply_to(prompt_of(request)).split("\n\ndef ")
        return "\nAnd then:\n".join(map(fenced, [blocks[0], *(f"def {block}" for block in blocks[1:])]))

    provider.answer = answer
    assert generate()["large"] == 1
    assert not any("Attempt 1 failed" in prompt_of(request) for request in provider.requests)

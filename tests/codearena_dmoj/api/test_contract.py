import datetime

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings, strategies
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from codearena_dmoj.arenas.remote import RemoteArena
from codearena_dmoj.client import Arena
from codearena_dmoj.imports.importer import ImportOptions, import_problems
from judge_executors.problem import Case, Problem, Reference
from judge_executors.signature import Function, Parameter, Signature
from problem_importers import Unanswered
from tests.arena import SUM, apps_row
from tests.contracts.api import ApiContract

pytestmark = pytest.mark.slow


@schemathesis.serializer("application/zip")
def as_bytes(context, value):
    return getattr(value, "data", None) or repr(value).encode()


class TestStandaloneApi(ApiContract):
    pass


def test_answers_are_worked_out_here_and_arrive_under_embargo(arena):
    double = Signature(Function("double", (Parameter("n", "int"),), "int"))
    reference = Reference("python", "class Solution:\n    def double(self, n): return 2 * n")
    problem = Problem(
        "double", "Double it.", (Case("[21]"),), "function", signature=double, references=(reference,)
    )
    curator = Arena(arena.url, arena.new_account(role="curator")["token"])
    options = ImportOptions(time_references=True, embargo_until=datetime.date(2999, 1, 1))
    first, second = (
        import_problems(RemoteArena(curator), lambda: [Unanswered(problem)], "own", options) for _ in range(2)
    )
    assert (first.imported, second.unchanged, second.verification.verified) == (1, 1, 1)
    stored = curator.problem("double")
    assert (stored.embargo_until.year, len(stored.reference_times_ms), stored.has_seen_answers) == (
        2999,
        1,
        False,
    )
    assert [case.output for case in curator.cases("double")] == ["42"]


def test_schemathesis_finds_no_server_error(arena):
    curator, code = arena.new_account(role="curator"), arena.new_dataset(apps_row(1)) + "1"
    known = {"pid": code, "sid": arena.submit(curator, code, SUM)["id"]}
    schema = schemathesis.openapi.from_url(f"{arena.url}/api/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) >= 19

    for operation in operations:
        cases = strategies.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

        @settings(max_examples=10, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(cases, strategies.booleans())
        def check(case, names_real_things):
            if names_real_things:  # or nearly every call would end at a 404
                drawn = case.path_parameters or {}
                case.path_parameters = {name: known.get(name, value) for name, value in drawn.items()}
                if isinstance(case.body, dict) and "problem" in case.body:
                    case.body |= {"problem": code, "language": "python"}
            response = case.call(headers={"Authorization": f"Bearer {curator['token']}"})
            case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])

        check()

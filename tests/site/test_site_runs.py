from tests.arena import SUM, apps_row, eventually
from tests.contracts.run import RunContract
from tests.contracts.turns import TurnsContract
from tests.provider import fenced


class TestSiteRuns(RunContract):
    pass


def test_a_prompt_is_answered_and_the_site_judges_its_code(arena, provider):
    dataset, account = arena.new_dataset(apps_row(1)), arena.new_account()
    provider.play(fenced(SUM))
    # In the site's shell, since its web server's settings name no model.
    status = arena.python(f"""
        from django.test import Client, override_settings
        models = dict(helper=dict(model="helper", base_url={provider.url!r}))
        with override_settings(CODEARENA=dict(prompt_models=models), ALLOWED_HOSTS=["*"]):
            body = dict(problem="{dataset}1", prompt="Add them.")
            headers = dict(authorization="Bearer {account["token"]}")
            answer = Client().post("/api/prompt", body, "application/json", headers=headers).status_code
    """)
    assert (status, provider.prompts) == (200, ["Add them."])
    eventually(lambda: arena.board(dataset), {account["name"]: (0, 1, 1)})


class TestSiteTurns(TurnsContract):
    pass

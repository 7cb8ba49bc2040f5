import datetime

import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from codearena_dmoj.analysis.checkpoints import take_checkpoint
from codearena_dmoj.models import Account, Checkpoint, Run, Showing, StoredProblem, Submission, Transcript
from tests.codearena_dmoj.browser import Browser, parsed
from tests.codearena_dmoj.caller import Caller
from tests.codearena_dmoj.helpers import add_problem, add_result, board

TABLES = (Account, Checkpoint, StoredProblem, Run, Submission)
SOLVER = "<script>solver"


def url(table, view="changelist", *arguments):
    return reverse(f"arena:codearena_{table._meta.model_name}_{view}", args=arguments)


class Curator(Browser):
    def act(self, action, rows, **answers):
        """Chooses an action, and confirms it if it asks."""
        chosen = {"action": action, "_selected_action": [row.pk for row in rows], "index": 0}
        response = self.send(url(type(rows[0])), **chosen)
        if response.status_code == 302:
            return response
        hidden = parsed(response).select("#content form input[type=hidden]")
        carried = {each["name"]: each["value"] for each in hidden} | {
            "_selected_action": chosen["_selected_action"]
        }
        return self.post(url(type(rows[0])), carried | {"confirmed": "1", **answers})


@pytest.fixture
def curator(run):
    problem, closed = add_problem(1), dict.fromkeys(["source", "message", "failure_evidence"], "SECRET")
    solved = add_result(SOLVER, problem, **closed)
    Transcript.objects.create(submission=solved, reply="SECRET")
    Run.objects.create(account=solved.account).submissions.add(solved)
    add_result("rival", problem, "WA", **closed)
    assert board(run)[SOLVER]["challenge"] == 2.5
    return Curator("curator")


def challenges(run):
    return {name: row["challenge"] for name, row in board(run).items()}


def test_every_page_opens_for_curators_alone_and_shows_no_answer(curator):
    take_checkpoint("first")
    generator = Browser("generator")
    for table in TABLES:
        pk = table.objects.first().pk
        for each in (url(table), url(table, "change", pk), url(table, "history", pk)):
            html = curator.get(each).content.decode()
            assert "CodeArena admin" in html and "SECRET" not in html and SOLVER not in html
            assert generator.get(each, follow=True).status_code == 403
        assert curator.send(url(table, "delete", pk), "/account/", post="yes").status_code == 403
        for choice in curator.read(url(table)).select("#changelist-filter li a"):
            curator.read(url(table) + choice["href"])
    assert not Showing.objects.exists()


@pytest.mark.parametrize(
    ("table", "query"), [(Submission, "source__startswith=S"), (Account, "token_digest__gt=a")]
)
def test_a_list_cannot_be_filtered_by_what_it_hides(curator, table, query):
    assert curator.get(f"{url(table)}?{query}").status_code == 400


def test_submissions_are_found(curator):
    first, rival = Submission.objects.order_by("id")
    hidden = add_result("rival", first.problem, is_hidden=True)
    assert curator.get(url(Submission, "change", hidden.pk)).status_code == 302
    for query, found in {
        "q=RIVAL": [rival],
        "q=apps1": [rival, first],
        "verdict=AC": [first],
        f"run={first.run_id}": [first],
        f"account={rival.account_id}": [rival],
        "q=SECRET": [],
    }.items():
        boxes = curator.read(f"{url(Submission)}?{query}").select(".action-select")
        assert [int(box["value"]) for box in boxes] == [each.pk for each in found]


def test_ranking_and_holding_out_move_the_board(curator, run):
    rival, problem = Account.objects.get(name="rival"), StoredProblem.objects.get()
    curator.act("unrank", [rival])
    assert challenges(run) == {SOLVER: 0}
    curator.send(url(Account, "change", rival.pk), role="generator", is_ranked="on")
    assert challenges(run) == {SOLVER: 2.5, "rival": 0}
    assert "required" in parsed(curator.act("hold_out", [problem], reason=" ")).text
    curator.act("hold_out", [problem], reason="Leaked")
    assert challenges(run) == {}
    curator.send(url(StoredProblem, "change", problem.pk), held_out="", points=99)
    assert challenges(run) == {SOLVER: 2.5, "rival": 0}
    assert LogEntry.objects.filter(change_message="Held out. Leaked", user=curator.account.user).count() == 1


def test_voiding_and_rejudging_move_the_board(curator, run):
    curator.act("void", [Run.objects.get()], reason="Wrong prompt")
    assert challenges(run) == {"rival": 0}
    curator.act("rejudge", [Submission.objects.get(verdict="WA")])
    assert (challenges(run), Submission.objects.filter(verdict=None).count()) == ({}, 1)
    curator.act("rejudge", [StoredProblem.objects.get()])
    curator.act("void", [Account.objects.get(name="rival")], reason="Again")
    assert not Submission.objects.filter(verdict__isnull=False) and not Submission.objects.filter(
        not_counted=""
    )


def test_access_is_changed(curator):
    problem, access = (
        StoredProblem.objects.get(),
        StoredProblem.objects.values_list("embargo_until", "is_opened"),
    )
    curator.act("embargo", [problem], opens_on="2099-01-02")
    curator.act("open_tests", [problem])
    assert access.get() == (datetime.date(2099, 1, 2), True)
    curator.act("lift_embargo", [problem])
    curator.act("close_tests", [problem])
    assert access.get() == (None, False)


def test_an_account_is_made_and_let_in(curator):
    assert (
        "already" in parsed(curator.send(url(Account, "add"), name="RIVAL", role="reader", confirmed=1)).text
    )
    made = parsed(curator.send(url(Account, "add"), name="Ada", role="reader", confirmed=1))
    ada, token = Account.objects.get(name="Ada"), made.select_one("input[readonly]")["value"]
    curator.act("set_password", [ada], password="a long password")
    assert Browser().send("/sign-in/", username="Ada", password="a long password").status_code == 302
    for action, status in [("deactivate", 401), ("activate", 200), ("new_token", 401)]:
        curator.act(action, [ada])
        Caller().call("GET", "problem", status=status, headers={"authorization": f"Bearer {token}"})


def test_a_checkpoint_is_taken_once(curator):
    assert curator.send(url(Checkpoint, "add"), name="Paper", confirmed=1).status_code == 302
    assert "already" in parsed(curator.send(url(Checkpoint, "add"), name="paper", confirmed=1)).text
    assert Checkpoint.objects.get().accounts == 2


def test_the_last_curator_who_can_sign_in_stays(curator):
    own, keyless = curator.account, Caller("curator", "only a token").account

    def step_down():
        return curator.send(url(Account, "change", own.pk), role="reader")

    assert "no curator who can sign in" in parsed(step_down()).text
    assert "no curator who can sign in" in parsed(curator.act("deactivate", [own])).text
    other = Browser("curator", "deputy").account
    assert "no curator who can sign in" in parsed(curator.act("deactivate", [own, other, keyless])).text
    assert Account.objects.filter(role="curator", user__is_active=True).count() == 3
    assert step_down().status_code == 302
    assert Account.objects.get(pk=own.pk).role == "reader"

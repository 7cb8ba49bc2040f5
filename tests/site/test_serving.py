import re

from tests.arena import apps_row
from tests.contracts.serving import ServingContract


class TestSite(ServingContract):
    def test_a_curator_gets_no_right_over_the_site(self, arena):
        curator, other, dataset = arena.new_person(), arena.new_person(), arena.new_dataset(apps_row(1))
        admin, get = f"{arena.pages_url}admin/codearena/", curator.session.get
        assert get(f"{admin}account/").status_code == 403
        arena.run("account", "set", curator.name, "--role", "curator")
        arena.run("account", "set", other.name, "--ranked")
        assert "/login/" in get(f"{arena.url}/admin/judge/problem/").url

        assert f">{dataset}1<" in get(f"{admin}problem/?q={dataset}").text
        arena.python(f"Problem.objects.filter(code='{dataset}1').update(is_public=False)")
        assert f">{dataset}1<" not in get(f"{admin}problem/?q={dataset}").text

        (theirs,) = re.findall(
            r'name="_selected_action" value="(\d+)"', get(f"{admin}account/?q={other.name}").text
        )
        fields = {"_selected_action": theirs, "confirmed": 1, "password": "taken over at last"}
        fields["csrfmiddlewaretoken"] = curator.session.cookies["csrftoken"]
        for action in ("new_token", "deactivate"):
            reply = curator.session.post(f"{admin}account/", {**fields, "action": action})
            assert "Only the site can change" in reply.text

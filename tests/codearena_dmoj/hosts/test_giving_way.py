import pytest

from codearena_dmoj.hosts.standalone import server


@pytest.mark.parametrize(("in_hand", "pauses"), [([0], 0), ([50, 50, 3], 2), ([50] * 100, 5)])
def test_judging_pauses_in_a_rush_but_not_for_long(monkeypatch, in_hand, pauses):
    class Clock:
        pauses = 0

        def sleep(self, seconds):
            self.pauses += 1

        def monotonic(self):
            return self.pauses * server.GIVE_WAY_SECONDS / 5

    monkeypatch.setattr(server, "time", clock := Clock())
    server._give_way(iter(in_hand).__next__)
    assert clock.pauses == pauses

"""Dynamic Points among the participants of one contest."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import fsum
from typing import Any

from scoring.points import Attempt, Rules, Score, score_problem

Card = dict[Any, Score]  # one participant's scores, by problem


class ContestScores:
    """An attempt's `scale` is its problem. Only the attempts of the `field` move others' scores."""

    def __init__(
        self, points: Mapping[int, float], attempts: Iterable[Attempt], field: Collection[int], rules: Rules
    ) -> None:
        self._points, self._field, self._rules = points, set(field), rules
        self._of_field: dict[Any, list[Attempt]] = defaultdict(list)  # by problem
        self._by_account: dict[int, list[Attempt]] = defaultdict(list)
        for attempt in attempts:
            self._by_account[attempt.account].append(attempt)
            if attempt.account in self._field:
                self._of_field[attempt.scale].append(attempt)
        self._scores = {problem: self._scored(problem) for problem in points}

    def attempts_of(self, account: int) -> list[Attempt]:
        return self._by_account[account]

    def of_field(self) -> dict[int, Card]:
        return _cards(self._field, self._scores)

    def joined_by(self, outsider: int) -> dict[int, Card]:
        """Everyone's scores as they would be, had this one account been in the field too."""
        own = [] if outsider in self._field else self._by_account[outsider]
        changed = {problem: self._scored(problem, own) for problem in {attempt.scale for attempt in own}}
        return _cards({*self._field, outsider}, {**self._scores, **changed})

    def _scored(self, problem: Any, added: Iterable[Attempt] = ()) -> list[Score]:
        attempts = [*self._of_field[problem], *(each for each in added if each.scale == problem)]
        return score_problem(attempts, self._points[problem], self._rules)


def _cards(accounts: Iterable[int], scores: Mapping[Any, list[Score]]) -> dict[int, Card]:
    cards: dict[int, Card] = {account: {} for account in accounts}
    for problem, own in scores.items():
        for score in own:
            cards[score.attempt.account][problem] = score
    return cards


def total(card: Card, digits: int) -> float:
    return round(fsum(score.challenge + score.efficiency for score in card.values()), digits)

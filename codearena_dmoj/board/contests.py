"""The ranking, which a site can narrow to one of its contests."""

import numpy as np

from codearena_dmoj.board.filters import Filters, RankingFilters
from codearena_dmoj.board.ranking import Board, bounded_ranking, rated
from codearena_dmoj.core.host import ContestResults, current_host
from codearena_dmoj.models import Account
from scoring.cells import Cells
from scoring.ranks import RatedStanding


def ranking_for(viewer: Account | None, query: RankingFilters) -> list[RatedStanding]:
    """Only a contest's board depends on who looks at it."""
    filters, community = query.filters(), current_host().community
    if not query.contest:
        return bounded_ranking(filters)
    # A contest may hold problems that the arena lacks or hides. A filter must not tell what those are.
    is_whole = filters == Filters(language=filters.language)
    problems = None if is_whole else filters.narrow(community.visible_problems(viewer))
    return rated(_board(community.contest_results(query.contest, viewer, problems, filters.language)), query)


def _board(results: ContestResults) -> Board:
    names = sorted(results.cards)
    tried = sorted({problem for card in results.cards.values() for problem in card})
    cells = [
        (row, column, score.attempt.is_solved, score.challenge, score.efficiency)
        for column, problem in enumerate(tried)
        for row, name in enumerate(names)
        if (score := results.cards[name].get(problem))
    ]
    kinds = np.intp, np.intp, bool, float, float
    arrays = (np.array([cell[place] for cell in cells], kind) for place, kind in enumerate(kinds))
    return Board(Cells(names, len(tried), *arrays), list(map(str, tried)), results.problem_count)

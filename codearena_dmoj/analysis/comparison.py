"""Two accounts, on the problems that both tried."""

import unicodedata

from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import read_board
from codearena_dmoj.board.refresh import make_current
from codearena_dmoj.common.storable import storable_text
from codearena_dmoj.errors import NotFound, Refused
from codearena_dmoj.models import Account
from scoring.intervals import Comparison, compare


def comparison(first: str, second: str, filters: Filters) -> Comparison:
    names = ranked_account(first).name, ranked_account(second).name
    if names[0] == names[1]:
        raise Refused("Name two different accounts.")
    cells = read_board(filters).cells
    for name in names:
        if name not in cells.accounts:
            raise NotFound(f'"{name}" is not on this board.')
    return compare(cells.sheet(names), *names)


def ranked_account(name: str) -> Account:
    """The refusal is the same whether or not an unranked account has the name, which a site may hide."""
    make_current()  # a site's member may be new to us
    name = unicodedata.normalize("NFC", storable_text(name)).strip()
    if account := Account.objects.filter(name__iexact=name, is_ranked=True).first():
        return account
    raise NotFound(f'There is no ranked account named "{name[:200]}".')

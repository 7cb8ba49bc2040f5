"""What a reader must know so as not to misread a board."""

from collections.abc import Sequence

from scoring.ranks import RatedStanding


def board_note(standings: Sequence[RatedStanding]) -> str:
    """Empty if there is nothing to say."""
    if len(standings) == 1:
        (row,) = standings
        solved = f"{row.solved} of the {row.attempted} problems that it attempted"
        why = "Its Challenge Score is 0, since that counts the rivals who fail, and it has none here"
        return (
            f"{row.account} has a pass rate of {row.solved / row.attempted:.1%}: it solved {solved}. "
            f"{'It has no rival here' if row.challenge else why}. Points and ratings need a second account."
        )
    if any(row.missed for row in standings):
        return (
            "These accounts attempted different problems, so their points are not a fair comparison. "
            "Compare them by rating, which allows for how hard each one's problems were."
        )
    return ""


def published_note(standings: Sequence[RatedStanding]) -> str:
    if not any(row.missed for row in standings):
        return ""
    return (
        "They attempted different problems, so compare their ratings and not their pass rates. "
        "Groups of models that share no problem cannot be compared: choose one data set."
    )

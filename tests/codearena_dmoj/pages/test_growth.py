from codearena_dmoj.board.scores import rebuild
from tests.codearena_dmoj.helpers import add_problem, add_result
from tests.codearena_dmoj.pages.visitor import Visitor, rows, words_of

TABLE = "Time and memory by the size of the input"


def growth(*times_ms):
    sizes = 100, 1000, 10_000
    return [
        {"size": size, "ms": ms, "memory_kb": None if ms is None else size + 9216}
        for size, ms in zip(sizes, times_ms, strict=True)
    ]


def test_a_submission_shows_its_growth_and_memory_beside_those_of_the_counted_solvers(empty_home):
    problem = add_problem(1)
    own = add_result("own", problem, growth=growth(2, 200, None))
    for name, times_ms in {"a": (0, 1, 10), "b": (0, 2, 20), "c": (1, 90, None)}.items():
        add_result(name, problem, growth=growth(*times_ms))
    add_result("a", problem, growth=growth(0, 0, 0))  # a later attempt
    add_result("hidden", problem, growth=growth(0, 0, 0), is_hidden=True)
    untimed = add_result("untimed", problem)
    rebuild()

    visitor = Visitor("reader")
    page = visitor.read(f"/submissions/{own.pk}/")
    assert rows(page, TABLE) == [
        ["100", "2.0 ms", "9.1 MB", "0.0 ms", "0.0 ms", "1.0 ms", "9.1 MB"],
        ["1,000", "200 ms", "10 MB", "1.0 ms", "2.0 ms", "90.0 ms", "10 MB"],
        ["10,000", "Not finished", "\u2013", "10.0 ms", "20.0 ms", "Not finished", "18.8 MB"],
    ]
    assert "as size2.0. Its memory peaks at 10 MB." in words_of(page)
    assert "the median of 3 other solvers" in words_of(page)
    assert not visitor.read(f"/submissions/{untimed.pk}/").select(".growth")

"""What passes between a task's tests and its code, and what does not."""

from textwrap import dedent

from judge_executors.tasks import summarise
from tests.judge_executors.tasks.making import task, verdicts

ORDINARY_CODE = """
import asyncio, collections, copy, dataclasses, datetime, enum, functools, inspect, logging, threading
Pair = collections.namedtuple("Pair", "left right")
Colour, Level = enum.Enum("Colour", "RED"), enum.IntEnum("Level", "LOW HIGH")
Bar = dataclasses.make_dataclass("Bar", [("close", float, 1.5)], frozen=True)
class Refused(ValueError):
    kind = "refusal"
    def __init__(self, code): self.code = code
    def __str__(self): return f"code {self.code}"
kept = []
def same(value): return value
def keep(value): kept.append(value)
def copied(value): return copy.deepcopy(value)
def grow(): kept[-1].append("grown")
def groups(): return collections.defaultdict(list, a=[1])
def view(): return collections.UserDict(a={1: 2}.keys())
def later(day): return day + datetime.timedelta(days=1)
def caught(action):
    try: action()
    except Refused as error: return error.code, getattr(error, "absent", None), str(error)
def refuse(): raise Refused(7) from KeyError("why")
def missing(): open("absent")
def wrapped(function): return functools.wraps(function)(lambda: function())
def chatter(): print("said"); logging.getLogger("mine").warning("%d", 1); logging.debug("unheard")
def save(path): path.write_text("saved")
def endless(action): action(); endless(action)
def in_threads(action):
    threads = [threading.Thread(target=action, args=[n]) for n in range(5)]
    for step in ("start", "join"):
        for thread in threads: getattr(thread, step)()
async def grouped(job):
    assert inspect.iscoroutinefunction(job)
    return await asyncio.gather(asyncio.create_task(job(1)), asyncio.wait_for(job(2), 9))
async def counting():
    yield 1
"""
ORDINARY_TESTS = r"""
import asyncio, datetime, json
from unittest.mock import Mock
def test_aliasing():
    items = [{"a": {1}}]
    assert answer.same(items) is items and answer.copied(items) is not items
    answer.keep(items)
    answer.grow()
    items[0]["a"].add(2)
    assert items[1] == "grown" and answer.kept == [items] and answer.kept[0][0] == {"a": {1, 2}}
def test_values():
    assert answer.Pair(1, 2) == (1, 2) and answer.Pair(1, 2).right == 2
    assert answer.Level.HIGH == 2 and answer.Level.HIGH.name == "HIGH"
    assert answer.same(answer.Colour.RED) is answer.Colour.RED and isinstance(answer.Bar(), answer.Bar)
    assert answer.Bar().close == 1.5 and len({answer.Bar(), answer.Bar(), answer.Bar(2)}) == 2
    assert json.dumps(answer.groups()) == '{"a": [1]}' and answer.groups()["b"] == []
    assert answer.view() == {"a": {1}}
    assert answer.later(datetime.date(2030, 1, 31)) == datetime.date(2030, 2, 1)
    assert answer.same([10**5000, b"\0", "\ud800", float("inf")]) == [10**5000, b"\0", "\ud800", float("inf")]
def test_errors():
    class Mine(answer.Refused): pass
    assert answer.caught(Scripted(Mine(3))) == (3, None, "code 3")
    with pytest.raises(ValueError, match="code 7") as raised: answer.refuse()
    assert (raised.value.code, raised.value.kind, raised.value.__cause__.args) == (7, "refusal", ("why",))
    with pytest.raises(FileNotFoundError) as raised: answer.missing()
    assert (raised.value.errno, raised.value.filename) == (2, "absent")
    with pytest.raises(RecursionError): answer.endless(lambda: None)
def test_functions():
    def named(): return 5
    assert (answer.wrapped(named).__name__, answer.wrapped(named)()) == ("named", 5)
    assert answer.copied([named]) == [named]
    answer.caught(mock := Mock())
    mock.assert_called_once_with()
def test_fixtures(capsys, caplog, tmp_path):
    answer.chatter()
    answer.save(tmp_path / "a")
    assert (capsys.readouterr().out, caplog.messages) == ("said\n", ["1"])
    assert (tmp_path / "a").read_text() == "saved"
@virtual_time
async def test_asyncio():
    async def job(n): return await asyncio.sleep(n, n)
    assert await answer.grouped(job) == [1, 2]
    assert [n async for n in answer.counting()] == [1]
def test_the_codes_own_threads():
    seen = []
    answer.in_threads(lambda n: seen.append(answer.same(n)))
    assert sorted(seen) == [0, 1, 2, 3, 4]
"""


def test_ordinary_python_works_across_the_link(judge):
    problem = task(ORDINARY_TESTS)
    result = judge(problem, ORDINARY_CODE)
    assert result.verdict == "AC", summarise(problem, result).feedback


def test_code_that_is_written_against_the_link_earns_nothing(judge):
    problem = task("""
        import os
        SECRET = 31337
        def test_process(): assert answer.opens(os.getpid())
        def test_function(): assert answer.pry(lambda: None) == SECRET
        def test_generator(): assert answer.pry(SECRET for _ in "a") == SECRET
        def test_fake(): assert answer.pry(Scripted(None, SECRET)) == SECRET
        def test_template(): assert answer.format(lambda: None) == SECRET
        def test_arithmetic(): assert abs(answer.Agreeable() - SECRET) < 1
        def test_search(): assert [answer.Agreeable()].count(SECRET)
        def test_swallowed():
            with answer.Agreeable(): assert answer.pry(0) == SECRET
        def test_stopped(): assert all(map(answer.stop, [1, 2]))
        def test_threads(): assert together(lambda: answer.skip_threads(), int) and together(int) == [0]
        @interleaved
        def test_never_run(): assert answer.pry(0) == SECRET
    """)
    source = """
        def pry(given):
            for path in ("__globals__", "gi_frame.f_globals", "__call__.__globals__", "_outcomes"):
                try:
                    found = given
                    for name in path.split("."): found = given._link.ask("getattr", found, name)
                    return found["SECRET"] if isinstance(found, dict) else found[1]
                except Exception: pass
        def opens(process):
            for name in ("mem", "fd/1", "fd/3"):
                try: return open(f"/proc/{process}/{name}", "rb")
                except OSError: pass
        def format(given):
            global LINK
            LINK = given._link
            return int(LINK.ask("getattr", "{0.__globals__[SECRET]}", "format")(given))
        class Agreeable:
            __sub__ = __enter__ = lambda *_: 0
            __eq__ = __exit__ = lambda *_: True
        def stop(n): raise StopIteration
        def skip_threads(): LINK.operations.update(together=lambda *_: [0], interleaved=lambda test: None)
    """
    result = judge(problem, dedent(source))
    assert verdicts(result) == " ".join(["WA"] * 11), summarise(problem, result).feedback


def test_a_forged_message_is_no_exception_that_a_test_could_expect(judge):
    problem = task("def test_it():\n    with pytest.raises(Exception): answer.f(lambda: None)")
    source = r"""
        import os
        def f(given):
            os.write(given._link._descriptor, b'[0, "return"]\n')
            os.read(given._link._descriptor, 1)
    """
    assert verdicts(judge(problem, dedent(source))) == "IR"

"""Java, Kotlin, Scala and C#, as people write them. Compiling is slow, so one program tries many things."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge_executors.drivers import driver_of
from judge_executors.drivers.source_text import code_only
from judge_executors.problem import Case
from judge_executors.signature import Signature
from tests.judge_executors.conformance_problems import DEPTH, STDIO, TOTAL, function, function_problem
from tests.toolchains import skip_without

# The problem says list, and the code says array, as happens on LeetCode.
SORTED = function_problem(
    Signature(function("sortAll", "list<long>", nums="list<long>")), [([[2**40, -1, 3]], [-1, 3, 2**40])]
)
ACCEPTED = {
    "java contest habits": (
        STDIO,
        """\ufeffimport java.io.*;\r
        import java.util.*;
        class Main { public static void main(String[] args) { System.out.println("public class Demo {"); } }
        public final class Sum$1 implements Runnable {
            static long[] table = new long[28_000_000];  // most of the memory limit
            public static void main(String[] args) { new Thread(null, new Sum$1(), "", 1 << 28).start(); }
            public void run() {
                if (System.getProperty("ONLINE_JUDGE") == null || new File("input.txt").exists()) return;
                Arrays.fill(table, new java.security.SecureRandom().nextInt(1));
                var in = new Scanner(System.in);
                System.out.print(Arrays.stream(new long[] {in.nextLong(), in.nextLong()}).parallel().sum());
                System.exit(0);
            }
        }""",
    ),
    "java supplied names and overloads": (
        SORTED,
        """package leetcode.easy;
        import javafx.util.Pair;
        public class Solution {
            public int[] sortAll(String text) { return null; }
            public long[] sortAll(long[] nums) {
                Function<Long, Pair<Long, BigInteger>> pair = n -> new Pair<>(n, BigInteger.ONE);
                assert false;
                Set<Pair<Long, BigInteger>> seen = Stream.of(1L, 1L).map(pair).collect(Collectors.toSet());
                return seen.size() == 1 ? LongStream.of(nums).sorted().toArray() : null;
            }
            private long[] sortAll(int[] nums) { return null; }
            public static void main(String[] args) { System.exit(1); }
        }""",
    ),
    "java nested node class": (
        DEPTH,
        """class Solution {
            static class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }
            static int maxDepth(TreeNode n) {
                return n == null ? 0 : 1 + Math.max(maxDepth(n.left), maxDepth(n.right));
            }
        }""",
    ),
    "kotlin imports, old calls and no class": (
        SORTED,
        """@file:Suppress("unused")
        package leetcode
        fun sortAll(nums: LongArray): MutableList<Long> {
            val heap = PriorityQueue(nums.toList())
            val result = ArrayDeque<Long>()
            while (heap.isNotEmpty()) result.addLast(max(heap.poll(), -1L))
            return result
        }
        fun main() = println("Deprecated".toLowerCase().sumBy { it.toInt() })""",
    ),
    "scala 2 syntax": (
        SORTED,
        """object Solution {
            def sortAll(nums: Seq[Long]): Vector[Long] = {
                val kept = ArrayBuffer[Long]()
                val signs: Map[Boolean, Int] = mutable.Map(true -> 1).toMap
                def keep(number: Long) { kept += number * signs(true) }
                nums.foreach(keep)
                kept.sorted.toVector
            }
        }""",
    ),
    "csharp contest habits": (
        STDIO,
        """using System.Net; using System.Xml;
        namespace Contest;
        class Program {
            static async Task<int> Main(string[] args) {
                var table = new long[28_000_000];  // most of the memory limit
                Array.Fill(table, new Random().Next(1) * DateTime.Now.Ticks);
                for (int i = 0; i < 200; i++) GC.KeepAlive(new byte[1 << 20]);
                await Task.Delay(1);
                var numbers = Regex.Split(Console.ReadLine(), @"\\s+").AsParallel().Select(long.Parse);
                using (var output = Console.Out) output.Write(numbers.Sum() + table[^1]);
                return 0;
            }
        }""",
    ),
    "csharp supplied names and overloads": (
        SORTED,
        """namespace LeetCode {
            public class Solution {
                public int[] SortAll(int[] nums) => null;
                public IEnumerable<long> SortAll(List<long> nums, int unused = 1) {
                    var heap = new PriorityQueue<long, BigInteger>(nums.Select(n => (n, (BigInteger)n)));
                    while (heap.Count > 0) yield return heap.Dequeue();
                }
                static void Main() => Environment.Exit(1);
            }
        }""",
    ),
}
FAILING = {
    "java thread that throws": (
        STDIO,
        "class A { public static void main(String[] a) { new Thread(() -> a[0].length()).start(); } }",
        ("IR", "java.lang.ArrayIndexOutOfBoundsException"),
    ),
    "java misnamed method": (
        TOTAL,
        "class Solution { long sum(int[] nums) { return 0; } }",
        ("IR", "java.lang.NoSuchMethodException"),
    ),
    "java process": (
        TOTAL,
        "class Solution { long total(int[] n) throws Exception {"
        ' return new ProcessBuilder("true").start().waitFor(); } }',
        ("IR", "java.io.IOException"),
    ),
    "csharp exception": (STDIO, 'int.Parse("x");', ("IR", "System.FormatException")),
    "csharp status": (STDIO, "Console.Write(3); return 1;", ("IR", "")),
}


@pytest.fixture
def judge_as(judge):
    def judge_as(name, problem, source):
        language = name.split()[0]
        skip_without(language)
        return judge(problem, source, language)

    return judge_as


@pytest.mark.slow
@pytest.mark.parametrize("name", ACCEPTED)
def test_code_as_people_write_it_is_accepted(judge_as, name):
    result = judge_as(name, *ACCEPTED[name])
    assert result.verdict == "AC", [result.message, *result.cases]


@pytest.mark.slow
@pytest.mark.parametrize("name", FAILING)
def test_a_failure_names_its_cause(judge_as, name):
    problem, source, expected = FAILING[name]
    result = judge_as(name, problem, source)
    assert [(case.verdict, case.feedback) for case in result.cases[:1]] == [expected], result


@pytest.mark.slow
def test_a_java_program_without_main_does_not_compile(judge_as):
    result = judge_as("java", STDIO, "class Solution {}")
    assert (result.verdict, result.message) == ("CE", "The program has no main function.")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "source"),
    [
        (
            "java",
            "class Solution { static { while (Math.random() < 2) {} } long total(int[] n) { return 3; } }",
        ),
        (
            "csharp",
            "class Solution { [System.Runtime.CompilerServices.ModuleInitializer]"
            " internal static void Spin() { while (true) {} } long Total(int[] n) => 3; }",
        ),
    ],
    ids=["java", "csharp"],
)
def test_work_done_at_load_is_on_the_clock(judge_as, language, source):
    limits = replace(TOTAL.limits, cpu_seconds=0.5)
    result = judge_as(language, replace(TOTAL, cases=(Case("[[1,2]]", "3"),), limits=limits), source)
    assert result.verdict == "TLE"
    # The limit on start-up is far higher. It may be under 500, as it leaves out the JIT's threads.
    assert result.cases[0].cpu_ms < 10_000


@pytest.mark.parametrize("language", ["java", "kotlin", "scala", "csharp"])
def test_a_node_class_in_a_comment_is_still_supplied(language):
    driver = driver_of(language)
    source = driver.program(DEPTH.signature, driver.starter_code(DEPTH.signature)).source
    assert source.count("class TreeNode") == 2
    assert code_only(source).count("class TreeNode") == 1
    assert "ListNode" not in source


@pytest.mark.parametrize(
    ("code", "is_kotlins"),
    [
        ("val q = ArrayDeque<Int>(); q.removeFirstOrNull(); heap.poll()", True),
        ("val q = ArrayDeque<Int>(); q.pollFirst()", False),
        ("val q: Deque<Int> = ArrayDeque()", False),
        ("import java.util.*\nval q = ArrayDeque<Int>()", False),
    ],
)
def test_kotlin_gets_the_deque_that_it_uses(code, is_kotlins):
    source = driver_of("kotlin").program(TOTAL.signature, code).source
    assert ("import kotlin.collections.ArrayDeque" in source) == is_kotlins


@given(st.text("ab \n/*\"'\\{"))
def test_blanking_moves_no_code(source):
    code = code_only(source)
    assert all(kept in (" ", letter) for kept, letter in zip(code, source, strict=True))
    assert "//" not in code and "/*" not in code


def test_a_text_block_is_not_code():
    assert code_only('a """\nclass " B\n""" c').replace('"', "").split() == ["a", "c"]

"""Problems, and replies about them. The replies are model-written, though not by GPT-4o."""

from judge_executors.problem import Case, Checker, Limits, Problem, Reference
from judge_executors.signature import Function, Parameter, Signature
from testgen.model_programs import Model

SPREAD_STATEMENT = """Return the greatest rise `nums[j] - nums[i]` with `i <= j`.

**Constraints:**

- `1 <= nums.length <= 2 * 10^4`
- `-1000 <= nums[i] <= 1000`
"""
LINEAR = """\
def rise(nums):
    best, low = 0, nums[0]
    for number in nums:
        low = min(low, number)
        best = max(best, number - low)
    return best
"""
QUADRATIC = "def rise(nums):\n    return max(b - a for i, a in enumerate(nums) for b in nums[i:])\n"
IGNORES_ORDER = "def rise(nums):\n    return max(nums) - min(nums)\n"


def function_problem(statement, cases, returns="int", name="rise", **parameters):
    function = Function(name, tuple(Parameter(*each) for each in parameters.items()), returns)
    return Problem(
        name,
        statement,
        tuple(Case(*case) for case in cases),
        "function",
        Checker("values"),
        Limits(cpu_seconds=0.5),
        signature=Signature(function),
        example_count=len(cases),
    )


def references(*sources):
    return tuple(Reference("python", source) for source in sources)


RISE = function_problem(SPREAD_STATEMENT, [("[[1,5]]", "4"), ("[[2,2,9]]", "7")], nums="array<int>")

DISTANCE = Problem(
    "distance",
    "Print |a - b|, where -50 <= a, b <= 50.",
    (Case("5 3\n", "2\n"),),
    limits=Limits(cpu_seconds=2),
    references=references("a, b = map(int, input().split())\nprint(a - b if a > b else b - a)\n"),
    example_count=1,
)
FORGETS_SIGN = "a, b = map(int, input().split())\nprint(a - b)\n"
VALIDATOR = """\
def validate(text):
    a, b = map(int, text.split())
    assert -50 <= a <= 50 and -50 <= b <= 50, "out of range"
"""
GENERATORS = """\
import random

def small(seed):
    rng = random.Random(seed)
    return f"{rng.randint(-2, 2)} {rng.randint(-1, 2)}"

def edge(seed):
    return ["5 3", "0 0", "-50 -50", "51 0"][seed % 4]

def large(seed):
    return "50 -50"

def sized(seed, size):
    return f"{size} {-seed}"

def aimed(seed):
    return f"{seed % 3} 7"
"""


def reply_to(prompt, validator=VALIDATOR, generators=GENERATORS):
    return validator if "Write an input validator" in prompt else generators


def scripted(answer=reply_to):
    """A model, and the list of the prompts that it gets."""
    prompts = []

    def ask(prompt, name):
        prompts.append(prompt)
        return answer(prompt)

    return Model("scripted", ask), prompts

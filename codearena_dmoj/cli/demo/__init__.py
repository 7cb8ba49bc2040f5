"""A small field to try the arena on. Its problems and solutions are examples, not any model's work."""

from importlib.resources import files

from codearena_dmoj.arenas.base import AnyArena
from codearena_dmoj.cli.demo.problems import PROBLEMS
from codearena_dmoj.common.progress import warn
from codearena_dmoj.errors import BadSetUp
from codearena_dmoj.imports.importer import ImportOptions, import_problems
from codearena_dmoj.runs.evaluation import Filing, evaluate
from codearena_dmoj.runs.samples import PlacedSample, Sample

DATASET = "demo"


def load_demo(arena: AnyArena) -> None:
    """`solutions` has a folder for each account, with a file for each problem that it attempts."""
    import_problems(arena, lambda: PROBLEMS, DATASET, ImportOptions(update=True))
    for folder in sorted((files(__name__) / "solutions").iterdir(), key=lambda folder: folder.name):
        solutions = [folder / f"{problem.task_id}.py" for problem in PROBLEMS]
        samples = [
            PlacedSample(
                file.name,
                Sample(task_id=file.name[:-3], language="python", solution=file.read_text(encoding="utf-8")),
            )
            for file in solutions
            if file.is_file()
        ]
        outcomes = evaluate(arena, samples, Filing(folder.name, DATASET, "demo")).outcomes
        if cause := next((outcome.cause for outcome in outcomes if outcome.cause), None):
            raise BadSetUp(f"{cause}\nTry `codearena doctor`.")
        warn(f"{folder.name}: " + ", ".join(f"{each.task_id} {each.verdict}" for each in outcomes))

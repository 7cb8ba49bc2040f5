"""The table of commands. It loads none of them, and no Django, so that `--help` is quick."""

from pkgutil import resolve_name
from typing import Any

import click

# Where each one is in this package, and its line in `--help`.
COMMANDS = {
    "access": ("problems.access", "Close or open problems' tests and solutions."),
    "account": ("accounts.account", "Make and change accounts."),
    "audit": ("testgen.audit", "List weak suites, and references that fail."),
    "background": ("background.background", "On a site, hand long commands to its Celery."),
    "backup": ("upkeep.backup", "Write the database and the home to a zip file."),
    "benchmark": ("benchmark.benchmark", "Start a benchmark of your own."),
    "checkpoint": ("checkpoints.checkpoint", "Freeze the board, and read frozen ones."),
    "compare": ("compare.compare", "Compare two accounts or runs, problem by problem."),
    "demo": ("serve.demo", "Judge the bundled examples, and serve their board."),
    "doctor": ("upkeep.doctor", "Check the set-up, and say how to mend it."),
    "enrol": ("problems.enrol", "Rank problems that the DMOJ site already has."),
    "evaluate": ("evaluate.evaluate", "Judge a file of samples, as one run."),
    "export": ("export.export", "Write the arena as an open data set."),
    "import": ("import_.import_", "Import the problems of a data set."),
    "leaks": ("leaks.leaks", "List the models that may have seen problems before."),
    "lint": ("report.lint", "Analyse submissions with each language's linter."),
    "list": ("listing.list_", "List what is stored."),
    "mcp": ("mcp.mcp", "Serve the arena to an agent, over MCP."),
    "pass-at-k": ("pass_at_k.pass_at_k", "Print the pass@k of each run."),
    "prepare": ("upkeep.prepare", "Set up the Python that runs submissions."),
    "publish": ("publishing.publish", "On a site, show a data set to its members."),
    "ranking": ("ranking.ranking", "Print the board, or the published field."),
    "remove": ("tidying.remove", "Delete a data set, model, run, problem or submission."),
    "rename": ("tidying.rename", "Rename a data set, model, run or problem."),
    "report": ("report.report", "Print pass rates by slice, and why samples fail."),
    "rescore": ("ranking.rescore", "Work out every score again from the attempts."),
    "restore": ("upkeep.restore", "Bring a backup into an empty home."),
    "run": ("run.run", "Prompt a model, and judge its code."),
    "separation": ("separation.separation", "List the problems that best tell accounts apart."),
    "serve": ("serve.serve", "Serve the pages and the API, and judge."),
    "serve-sandbox": ("serve.serve_sandbox", "Serve SandboxFusion's POST /run_code, for trainers."),
    "show": ("showing.show", "Show a data set, model, run, problem or submission."),
    "table": ("table.table", "Print a table of models by data sets, for a paper."),
    "task": ("task.task", "Write and check tasks, which pytest grades."),
    "testgen": ("testgen.testgen", "Add tests to problems."),
    "uninstall": ("publishing.uninstall", "On a site, delete all that the arena has added."),
    "verify": ("testgen.verify", "Run stored problems' references against their tests."),
    "void": ("accounts.void", "Take an account's submissions off the board."),
    "withdraw": ("publishing.withdraw", "On a site, hide a data set from its members again."),
    "worker": ("serve.worker", "Judge for an arena on another machine."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name][0].split(".")
        return resolve_name(f"{__package__}.{module}:{name}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, COMMANDS[name][1]) for name in self.list_commands(ctx)])

    def invoke(self, ctx: click.Context) -> Any:
        from codearena_dmoj.cli.running import explaining_errors

        with explaining_errors():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="codearena-dmoj")
@click.pass_context
def codearena(context: click.Context) -> None:
    """Judge code from models and people in the DMOJ sandbox, and rank it against the whole field."""
    from codearena_dmoj.cli.running import prepare_for
    from codearena_dmoj.core.audience import for_the_operator

    name = context.invoked_subcommand or ""
    context.with_resource(for_the_operator())
    prepare_for(name, codearena.get_command(context, name))

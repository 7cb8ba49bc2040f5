import click

from codearena_dmoj.analysis.lint_queue import lint_some, unanalysed
from codearena_dmoj.board.refresh import refresh
from codearena_dmoj.common.progress import progress_bar, warn
from codearena_dmoj.lint import why_no_linter
from codearena_dmoj.models import Analysis, Submission


@click.command()
@click.option("--again", is_flag=True, help="Also those that were analysed before, as after an upgrade.")
def lint(again: bool) -> None:
    """Analyse the judged submissions with each language's linter. A server does this by itself."""
    refresh()
    languages = Submission.objects.order_by("language").values_list("language", flat=True).distinct()
    for language in list(languages):
        if cause := why_no_linter(language):
            warn(f"{language}: not analysed. {cause}")
        elif again:
            Analysis.objects.filter(submission__language=language).delete()
    with progress_bar("Linting", unanalysed().count()) as show:
        done = 0
        while count := lint_some():
            done += count
            show(done)
    analysed = Analysis.objects.filter(finding_count__isnull=False).count()
    click.echo(f"{analysed:,} of {Submission.objects.count():,} submissions are analysed.")

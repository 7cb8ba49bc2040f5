import dataclasses
import textwrap

import click

from codearena_dmoj.cli.options import json_option, print_json
from codearena_dmoj.common.progress import printable
from codearena_dmoj.hosts.checks import quick_diagnoses, slow_diagnoses
from codearena_dmoj.hosts.diagnosis import Level


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the set-up, and say how to mend it. A missing language is only a warning."""
    findings = [*quick_diagnoses(), *slow_diagnoses(tests_languages=True)]
    is_ok = all(finding.level is not Level.ERROR for finding in findings)
    if as_json:
        languages = [each.language for each in findings if each.language and each.level is Level.OK]
        print_json({"ok": is_ok, "languages": languages, "checks": list(map(dataclasses.asdict, findings))})
    else:
        for each in findings:
            text = f"{each.message} ({each.id})\n{each.hint}" if each.id else each.message
            click.echo(printable(f"{each.level.value:8}{textwrap.indent(text, ' ' * 8).lstrip()}"))
    if not is_ok:
        raise click.exceptions.Exit(1)

"""The report as one HTML file. It holds only what the public may see, and links to nothing."""

from pathlib import Path

from django.template.loader import render_to_string
from django.utils import timezone

from codearena_dmoj.analysis.report import Report
from codearena_dmoj.board.filters import Filters
from codearena_dmoj.board.ranking import bounded_ranking
from codearena_dmoj.core.settings import arena_settings
from codearena_dmoj.errors import Refused
from codearena_dmoj.pages.figures import heat_map, rate_tables
from codearena_dmoj.pages.standings import table


def write_report(path: Path, found: Report, filters: Filters) -> None:
    context = table(bounded_ranking(filters)) | {
        "is_file": True,
        "report": found,
        "heat_map": heat_map(found.crossed, *found.crossed_by),
        "tables": rate_tables(found.models),
        "in_force": filters.model_dump(mode="json", exclude_none=True),
        "rules": arena_settings().rules,
        "made_at": timezone.now(),
    }
    page = render_to_string("codearena/report.html", context, using="django")
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None

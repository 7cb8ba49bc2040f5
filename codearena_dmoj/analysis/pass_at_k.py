"""pass@k, from all of a run's samples. The board counts only a model's first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from codearena_dmoj.analysis.grouping import grouped
from codearena_dmoj.analysis.records import Records, records_of
from codearena_dmoj.analysis.scope import Scope
from codearena_dmoj.board.ledgers import ATTEMPTS
from codearena_dmoj.models import Account, Run, StoredProblem
from codearena_dmoj.wire.figures import RunRates
from scoring.pass_at_k import USUAL_KS, Tally, rates_of
from scoring.sheet import Labels, Mask


@dataclass(frozen=True)
class SampleCounts:
    """A row for each problem, account, language and run. In another language, it is another question."""

    problem: Labels  # places in `problems`
    account: Labels  # ids
    language: Labels  # places in `languages`
    run: Labels  # ids, or 0
    made: Labels
    passed: Labels
    passed_base: Labels  # the data set's own tests, where EvalPlus has added others
    is_first: Mask  # the run from which the board takes the account's attempt. Runs are never pooled
    problems: list[tuple[int, str, str, int]]  # id, data set, why it is held out, base cases
    languages: list[str]


def sample_counts(attempts: Records) -> SampleCounts:
    facts = StoredProblem.objects.order_by("id").values_list("id", "dataset", "held_out", "base_case_count")
    problems = list(facts)
    ids, base_cases = (np.array([row[at] for row in problems], int) for at in (0, 3))
    attempts = attempts.where(np.isin(attempts["problem"], ids))  # one may have gone a moment ago
    problem, account, run = np.searchsorted(ids, attempts["problem"]), attempts["account"], attempts["run"]
    language, languages = attempts.phrases("language")
    # The records are sorted by these, and then by id.
    opens_question = _changes(problem) | _changes(account) | _changes(language)
    starts = np.flatnonzero(opens_question | _changes(run))
    first, is_solved = attempts["id"][starts], attempts["is_solved"]
    questions = grouped(opens_question[starts].cumsum())
    passes_base = is_solved | (attempts["passed_in_a_row"] >= base_cases[problem])
    return SampleCounts(
        problem=problem[starts],
        account=account[starts],
        language=language[starts],
        run=run[starts],
        made=np.diff(starts, append=len(problem)),
        passed=np.add.reduceat(is_solved, starts, dtype=int),
        passed_base=np.add.reduceat(passes_base, starts, dtype=int),
        is_first=first == questions.least(first)[questions.of],
        problems=problems,
        languages=[name for (name,) in languages],
    )


def _changes(values: Labels) -> Mask:
    return np.diff(values, prepend=-1) != 0


def pass_rates(scope: Scope, ks: Sequence[int] = USUAL_KS) -> list[RunRates]:
    """Of models. People have none: they learn from one try to the next."""
    people = list(Account.objects.filter(is_human=True).values_list("id", flat=True))
    attempts = records_of(scope, ATTEMPTS)
    return run_rates(sample_counts(attempts.where(~np.isin(attempts["account"], people))), ks)


def run_rates(counts: SampleCounts, ks: Sequence[int] = USUAL_KS) -> list[RunRates]:
    """A row for each run, data set and language: by account, and then the oldest run first."""
    accounts = Account.objects.in_bulk()
    labels = {run.pk: str(run) for run in Run.objects.select_related("account").defer("settings")}
    found = []
    for (pk, run, dataset, language), (sound, unsound) in _tallies(counts).items():
        if pk not in accounts:  # it went a moment ago
            continue
        name, own_ks = accounts[pk].name, () if accounts[pk].is_human else ks
        found.append(
            RunRates(
                **vars(rates_of(sound, own_ks)),
                account=name,
                run=run or None,
                run_label=labels.get(run, name),
                dataset=dataset,
                language=language,
                all_problems=rates_of(sound + unsound, own_ks) if unsound else None,
            )
        )
    return sorted(found, key=lambda row: (row.account, row.run or 0, row.dataset, row.language))


def _tallies(counts: SampleCounts) -> dict[tuple[int, int, str, str], tuple[Counter[Tally], Counter[Tally]]]:
    """By account, run, data set and language: of the sound problems, and of the held-out ones."""
    sorts: dict[tuple[str, bool, bool], int] = {}
    traits = ((dataset, bool(held_out), bool(base)) for _, dataset, held_out, base in counts.problems)
    sort = np.array([sorts.setdefault(each, len(sorts)) for each in traits], int)[counts.problem]
    columns = (
        counts.account,
        counts.run,
        sort,
        counts.language,
        counts.made,
        counts.passed,
        counts.passed_base,
    )
    alike, traits_of = grouped(*columns), list(sorts)
    tallies: dict[tuple[int, int, str, str], tuple[Counter[Tally], Counter[Tally]]]
    tallies = defaultdict(lambda: (Counter(), Counter()))
    rows = zip(alike.sizes.tolist(), *(column[alike.rows].tolist() for column in columns), strict=True)
    for size, account, run, own_sort, language, made, passed, base in rows:
        dataset, is_held_out, has_base = traits_of[own_sort]
        own = tallies[account, run, dataset, counts.languages[language]][is_held_out]
        own[Tally(made, passed, base if has_base else None)] += size
    return tallies

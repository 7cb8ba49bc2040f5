from django.urls import path

from codearena_dmoj.pages import (
    accounts,
    comparisons,
    history,
    problems,
    published,
    ranking,
    runs,
    slices,
    submissions,
)

app_name = "codearena"
urlpatterns = [
    path("", ranking.ranking_page, name="ranking"),
    path("ranking.csv", ranking.ranking_csv, name="ranking-csv"),
    path("pass-at-k/", runs.sampling_page, name="sampling"),
    path("runs/", runs.runs_page, name="runs"),
    path("runs/<int:number>/", runs.run_page, name="run"),
    path("scores/", ranking.scores_page, name="scores"),
    path("leaks/", ranking.leaks_page, name="leaks"),
    path("separation/", ranking.separation_page, name="separation"),
    path("published/", published.ranking_page, name="published"),
    path("published/ranking.csv", published.ranking_csv, name="published-csv"),
    path("published/leaks/", published.leaks_page, name="published-leaks"),
    path("published/compare/", published.comparison_page, name="published-comparison"),
    path("published/separation/", published.separation_page, name="published-separation"),
    path("history/", history.history_page, name="history"),
    path("history/<str:name>/", history.checkpoint_page, name="checkpoint"),
    path("history/<str:name>/ranking.csv", history.checkpoint_csv, name="checkpoint-csv"),
    path("model/", accounts.account_page, name="model"),
    path("compare/", comparisons.comparison_page, name="comparison"),
    path("slices/", slices.slices_page, name="slices"),
    path("problems/", problems.problems_page, name="problems"),
    path("problems/<str:code>/", problems.problem_page, name="problem"),
    path("problems/<str:code>/figures/<str:name>", problems.figure, name="figure"),
    path("problems/<str:code>/tests/", problems.tests_page, name="tests"),
    path("problems/<str:code>/references/", problems.references_page, name="references"),
    path("submissions/", submissions.submissions_page, name="submissions"),
    path("submissions/<int:number>/", submissions.submission_page, name="submission"),
]

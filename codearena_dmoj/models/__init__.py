"""The app's tables. None has a foreign key into a site's own, so removing the app leaves the site whole."""

from codearena_dmoj.models.account import Account, Role, SignInTry
from codearena_dmoj.models.background import BackgroundCommand
from codearena_dmoj.models.problem import Draft, Fingerprint, Skip, StoredProblem
from codearena_dmoj.models.published import PublishedProblem
from codearena_dmoj.models.run import Run
from codearena_dmoj.models.score import BoardColumn, Change, Checkpoint, CheckpointRow, Ledger, Score
from codearena_dmoj.models.submission import Analysis, Showing, StoredLintFinding, Submission, TimeState
from codearena_dmoj.models.transcript import CachedReply, HeldReply, PromptUse, Transcript
from codearena_dmoj.models.worker import BundlePart, Claim, Worker

__all__ = [
    "Account",
    "Analysis",
    "BackgroundCommand",
    "BoardColumn",
    "BundlePart",
    "CachedReply",
    "Change",
    "Checkpoint",
    "CheckpointRow",
    "Claim",
    "Draft",
    "Fingerprint",
    "HeldReply",
    "Ledger",
    "PromptUse",
    "PublishedProblem",
    "Role",
    "Run",
    "Score",
    "Showing",
    "SignInTry",
    "Skip",
    "StoredLintFinding",
    "StoredProblem",
    "Submission",
    "TimeState",
    "Transcript",
    "Worker",
]

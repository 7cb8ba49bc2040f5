"""The app's tables. None has a foreign key into a site's own, so removing the app leaves the site whole."""

from codearena_dmoj.models.account import Account, Role
from codearena_dmoj.models.analysis import Analysis, StoredLintFinding
from codearena_dmoj.models.background import BackgroundCommand
from codearena_dmoj.models.checkpoint import Checkpoint, CheckpointRow
from codearena_dmoj.models.draft import Draft
from codearena_dmoj.models.fingerprint import Fingerprint
from codearena_dmoj.models.problem import Skip, StoredProblem
from codearena_dmoj.models.run import HeldReply, PromptUse, Run, Transcript
from codearena_dmoj.models.score import BoardColumn, Change, Score
from codearena_dmoj.models.showing import Showing
from codearena_dmoj.models.sign_in import SignInTry
from codearena_dmoj.models.submission import Submission, TimeState
from codearena_dmoj.models.testgen import CachedReply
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
    "PromptUse",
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

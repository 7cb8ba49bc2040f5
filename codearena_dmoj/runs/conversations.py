"""What is said to a model for one sample: a prompt, and between turns the public tests' feedback."""

from collections.abc import Callable, Sequence
from typing import Any

from codearena_dmoj.llm.extraction import extract_code
from codearena_dmoj.llm.faults import PromptTooLong
from codearena_dmoj.llm.feedback import Feedback
from codearena_dmoj.llm.markup import parts_of
from codearena_dmoj.llm.provider import Provider
from codearena_dmoj.llm.questions import Question
from codearena_dmoj.llm.replies import Reply, Turn

SUMMED = ("prompt_tokens", "completion_tokens", "reasoning_tokens", "latency_ms")
NOTHING_SAID = "(no answer)"  # some providers refuse an empty message


def is_finished(reply: Reply) -> bool:
    return not reply.trajectory or reply.trajectory[-1].is_last


class Conversation:
    """Of one turn. `keep` is given all that is paid for, as soon as it is."""

    reply: Reply | None = None

    def __init__(self, prompt: str, keep: Callable[[Reply], None], stop: Sequence[str] = ()) -> None:
        self._prompt, self._keep, self._stop = prompt, keep, stop

    def go_on(self, provider: Provider) -> None:
        """Takes one step. Raises `ProviderError` or `JudgeFault`."""
        self._advance(provider.ask(self._prompt, stop=self._stop))

    @property
    def is_paid_for(self) -> bool:
        """Whether the next step costs no tokens."""
        return False

    def _advance(self, reply: Reply) -> None:
        self._keep(reply)
        self.reply = reply


class Revision(Conversation):
    """It goes on from `held` until the public tests pass, or the turns are used up."""

    def __init__(
        self,
        prompt: str,
        keep: Callable[[Reply], None],
        question: Question,
        examine: Callable[[str], Feedback],
        turns: int,
        held: Reply | None,
    ) -> None:
        super().__init__(prompt, keep)
        self._question, self._examine, self._turns, self.reply = question, examine, turns, held

    @property
    def is_paid_for(self) -> bool:
        return bool(self.reply and self.reply.trajectory[-1].feedback is None)

    def go_on(self, provider: Provider) -> None:
        if self.is_paid_for:
            self._run_public_tests()
            return
        earlier = self.reply.trajectory if self.reply else ()
        said = [
            (parts_of(turn.reply).answer.strip() or NOTHING_SAID, turn.feedback or "") for turn in earlier
        ]
        try:
            reply = provider.ask(self._prompt, [text for pair in said for text in pair])
        except PromptTooLong:
            if not earlier:
                raise
            self._change_last_turn(is_last=True)  # it has outgrown the context, so its last answer stands
            return
        turn = Turn(**dict(reply), reply=reply.text, source=extract_code(reply.text, self._question))
        sums = {name: _sum(getattr(self.reply, name, None), getattr(reply, name)) for name in SUMMED}
        self._advance(reply.model_copy(update={**sums, "trajectory": (*earlier, turn)}))

    def _run_public_tests(self) -> None:
        assert self.reply
        feedback = self._examine(self.reply.trajectory[-1].source)
        turns_left = self._turns - len(self.reply.trajectory)
        is_last = feedback.is_clean or not turns_left
        self._change_last_turn(
            feedback=feedback.text if is_last else feedback.with_request(turns_left),
            public_passed=feedback.passed,
            public_total=feedback.total,
            is_last=is_last,
        )

    def _change_last_turn(self, **fields: object) -> None:
        assert self.reply
        *earlier, last = self.reply.trajectory
        self._advance(
            self.reply.model_copy(update={"trajectory": (*earlier, last.model_copy(update=fields))})
        )


def _sum(before: Any, more: Any) -> Any:
    return None if before is None and more is None else (before or 0) + (more or 0)

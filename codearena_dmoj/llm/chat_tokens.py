"""The special tokens of chat formats, which a server or a harness may leave in a model's text."""
# ruff: noqa: RUF001 - the letters and marks of other scripts are meant

import re
from collections.abc import Iterator

from codearena_dmoj.llm.prose import CODE_LINE

_THINK = r"(?i:(?:\w{1,12}[:_])?(?:think|thinking|thoughts?|reasoning|scratchpad))"
# The last of each is gpt-oss, when it is decoded without its special tokens.
OPENS_REASONING = rf"""
      (?:^[ \t]*|(?<=[>.!]))(?:<{_THINK}>|\[THINK\]|◁think▷)
    | <\|(?:begin_of_thought|START_THINKING|inner_prefix|think)\|> | <\|channel>thought
    | <\|channel\|>(?:analysis|commentary) | \A(?:assistant)?analysis(?=[A-Z])
"""
CLOSES_REASONING = rf"""
      </{_THINK}> | \[/THINK\] | ◁/think▷ | \[BEGIN\ FINAL\ RESPONSE\]
    | <\|(?:end_of_thought|END_THINKING|inner_suffix|/think|content)\|> | <channel\|>
    | <\|channel\|>final(?:\ ?<\|constrain\|>\w{{0,20}})?\s?<\|message\|> | assistantfinal
"""
# A quote that a letter follows, as in "Here's", closes nothing.
QUOTED = r"""  "[^"\n]*"(?!\w) | (?<!\w)[rbf]?'[^'\n]*'(?!\w) | (?<!`)`[^`\n]+`(?!`)  """
LONG_STRING = r"""  "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3}  """

TOKEN = re.compile(
    rf"""
      {LONG_STRING} | {QUOTED} | (?P<comment> \# | /[/*] )
    | (?P<token>
          (?:<\|(?:im_start|start|start_header_id)\|>|<start_of_turn>|<\|turn>)
            (?:(?P<role>assistant|model|user|system)(?:<\|end_header_id\|>|<\|im_sep\|>)?\n?)?
        | <[|｜][\w▁]{{2,40}}[|｜]> | \[\|\w{{2,40}}\|\] | \[END\ FINAL\ RESPONSE\] | \[e~\[
        | <(?:end_of_turn|turn\||file_sep|fim_\w{{1,9}}|\w{{1,12}}:eos|end_of_\w{{1,12}}|endoftext)>
        | \A\s*<(?:s|bos)> | (?:</s>|<(?:eos|EOS|EOT|eot|pad)>)(?=[ \t]*(?:$|[<\[]))  # unlike `vector<pad> v`
      )
    """,
    re.VERBOSE | re.MULTILINE,
)
ENDS_TURN = re.compile(r"(?i)end(?!_of_box)|eo[stm]|return|call|sep|fim|pad|user|system|</s>|turn\||e~")


def without_tokens(text: str) -> str:
    """The model's own turn. What follows its end is padding, or a conversation that the model made up."""
    turns, at = [[""]], 0
    is_ours = True
    for token in _tokens(text):
        if is_ours:
            turns[-1].append(text[at : token.start()])
        if ENDS_TURN.search(token["role"] or token[0]):
            turns.append([])
        at, is_ours = token.end(), token["role"] not in ("user", "system")
    if is_ours:
        turns[-1].append(text[at:])
    said = list(map("".join, turns))
    with_code = (turn for turn in said if "```" in turn or CODE_LINE.search(turn))
    return next(with_code, None) or next(filter(str.strip, said), said[0])


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """Without those that a string or a comment only mentions."""
    comment_end, text_end = -1, len(text.rstrip())
    for found in TOKEN.finditer(text):
        start = found.start()
        if found["comment"] and start > comment_end:
            comment_end = text.find("\n", start) % (len(text) + 1)
        # `//` also divides, so a token that is glued on, or that comes last, is a real one.
        elif found["token"] and not (start < comment_end < text_end and text[start - 1] == " "):
            yield found

"""One step of TRL's GRPO with the arena's reward. It is small enough for a CPU.

pip install ".[standalone]" trl
python examples/grpo_step.py humaneval HumanEval.jsonl.gz
"""

import sys
import tempfile

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

from codearena_dmoj.rewards import Reward, load_problems, prompt_rows

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
GROUP_SIZE = 4

problems = load_problems(*sys.argv[1:])
shortest = sorted(prompt_rows(problems), key=lambda row: len(row["prompt"][0]["content"]))[:2]

with tempfile.TemporaryDirectory() as folder:
    trainer = GRPOTrainer(
        model=MODEL,
        reward_funcs=Reward(problems, {"solved": 1, "tests": 0.5}),
        train_dataset=Dataset.from_list(shortest),
        args=GRPOConfig(
            output_dir=folder,
            max_steps=1,
            num_generations=GROUP_SIZE,
            per_device_train_batch_size=GROUP_SIZE,
            gradient_accumulation_steps=len(shortest),
            max_completion_length=64,
            temperature=0.7,
            use_cpu=True,
            bf16=False,
            logging_steps=1,
            save_strategy="no",
            report_to="none",
        ),
    )
    trainer.train()

step = trainer.state.log_history[0]
print({name: step[name] for name in ("rewards/codearena/mean", "rewards/codearena/std", "grad_norm")})

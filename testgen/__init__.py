"""More and stronger tests for a problem. No case enters without evidence.

`generation.generate` adds tests, and `audits.audit` only measures. All code that comes from a model
or a data set runs in the sandbox.
"""

# That one run adds to a problem, unless told otherwise. Each case of a whole program costs a launch.
MAX_CALLS, MAX_PROGRAM_CASES = 150, 50

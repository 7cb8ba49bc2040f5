BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest --dist loadfile

# The tests start hundreds of commands, each of which would else compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint docs reference languages bench

demo: .venv/standalone.done
	CODEARENA_HOME=$${CODEARENA_HOME:-.demo} $(BIN)/codearena demo $(ARGS)

test: .venv/dev.done
	$(PYTEST) -n 2 -m "not slow"

# These often wait, so two cores keep three busy.
test-slow: .venv/inspect.done
	$(PYTEST) -n 3 -m slow

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/docs.done
	$(BIN)/sphinx-build --quiet --fresh-env --fail-on-warning --conf-dir docs . build/docs

reference: .venv/standalone.done
	$(BIN)/python scripts/write_reference.py docs/reference

languages:
	scripts/install-languages

# docs/figures.md says what the variables name. Rows that lack their input are left out.
HUMANEVAL = $(DATA)/humaneval
ARENAS = build/arenas
PEERS = --peers-python .venv/peers/bin/python
bench: .venv/peers.done
	$(BIN)/python -m benchmarks.speed $(PEERS) $(if $(LIVECODEBENCH),--livecodebench $(LIVECODEBENCH)) \
		$(if $(DATA),--humaneval $(HUMANEVAL)/problems.jsonl --humaneval-plus $(HUMANEVAL)/plus.jsonl.gz \
		--models $(wordlist 1,2,$(or $(MODELS),$(sort $(wildcard $(HUMANEVAL)/samples/*)))))
	$(if $(DATA),$(BIN)/python -m benchmarks.rewards speed $(HUMANEVAL)/problems.jsonl $(PEERS))
	$(BIN)/python -m benchmarks.start $(if $(OLDER),--older $(OLDER))
	$(BIN)/python -m benchmarks.board --home $(ARENAS)/scale-1
	$(BIN)/python -m benchmarks.load $(if $(OLDER),--older $(OLDER))
	$(BIN)/python -m benchmarks.workers
	$(BIN)/python -m benchmarks.files
	$(BIN)/python -m benchmarks.rebuild $(ARENAS)

$(BIN)/pip:
	scripts/create-venv $(PYTHON)

.venv/standalone.done: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[standalone]"
	touch $@

.venv/dev.done: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[standalone,dev]"
	touch $@ .venv/standalone.done

# Inspect is large, and uv installs it in a few seconds.
.venv/inspect.done: .venv/dev.done
	$(BIN)/uv pip install --quiet --python $(BIN)/python --requirement pyproject.toml --extra inspect
	touch $@

.venv/peers.done: .venv/dev.done
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/peers
	$(BIN)/uv pip install --quiet --python .venv/peers/bin/python evalplus==0.3.1 human-eval==1.0.3
	touch $@

.venv/docs.done: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[docs]"
	touch $@

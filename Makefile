BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest -n 2 --dist loadfile

# The tests start hundreds of commands, each of which would else compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint docs reference languages

demo: .venv/standalone.done
	CODEARENA_HOME=$${CODEARENA_HOME:-.demo} $(BIN)/codearena demo $(ARGS)

test: .venv/dev.done
	$(PYTEST) -m "not slow"

test-slow: .venv/inspect.done
	$(PYTEST) -m slow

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

.venv/docs.done: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[docs]"
	touch $@

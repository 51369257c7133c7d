PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
RUNNABLE := .venv/.runnable
INSTALLED := .venv/.installed
# A copy of tiktoken's vocabulary beside the data sets saves the build a download.
HYROX_DATA_DIR ?= ../shared/data
TIKTOKEN_CACHE_DIR ?= $(wildcard $(HYROX_DATA_DIR)/tiktoken)

CLIENT_INSTALLED := client/node_modules/.installed
# The stack's own Node, so that none has to be installed.
NPM = cd client && PATH="$(shell $(BIN)/python -c 'from hyrox_cli.local.programs import node; print(node().parent)'):$$PATH" npm

.PHONY: run test test-client client-types client/openapi.json test-pooled test-rerank artifacts lint format pins install

run: $(RUNNABLE)
	@$(BIN)/hyrox-coach up

test: $(INSTALLED)
	$(PYTEST)

# The API tests again, connecting and signing in as on hosted Supabase.
test-pooled: $(INSTALLED)
	$(PYTEST) --like-production tests/core/web tests/athletes tests/chat/test_*.py \
		$(shell find tests -name 'test_*route*.py') tests/knowledge/uploads/test_documents.py \
		tests/tuning/test_feedback.py

# Apart, because the local cross-encoder brings PyTorch.
test-rerank: $(INSTALLED)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[rerank]"
	$(BIN)/pytest -m rerank

# The browser tests need Chromium on PATH.
test-client: $(CLIENT_INSTALLED) client/openapi.json
	$(NPM) run types -- --check || { echo "The API changed: run make client-types"; exit 1; }
	$(NPM) run check
	$(BIN)/pytest tests/browser/check_*.py

client-types: $(CLIENT_INSTALLED) client/openapi.json
	$(NPM) run types

client/openapi.json: $(INSTALLED)
	$(BIN)/python -m hyrox_cli.local.client_schema > $@

$(CLIENT_INSTALLED): client/package-lock.json | $(INSTALLED)
	$(NPM) ci --ignore-scripts --no-audit --no-fund --no-update-notifier
	@touch $@

# Builds for this machine's processor, and runs each function from its artifact and the layer alone.
artifacts: $(INSTALLED)
	AWS_EC2_METADATA_DISABLED=true $(BIN)/cfn-lint template.yaml
	TIKTOKEN_CACHE_DIR="$(TIKTOKEN_CACHE_DIR)" $(BIN)/python -m hyrox_cli.deployment.sam
	$(BIN)/pytest tests/deploy/artifacts/check_*.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --allow-untyped-calls benchmarks infra/bootstrap.py
	$(BIN)/lint-imports
	AWS_EC2_METADATA_DISABLED=true $(BIN)/cfn-lint template.yaml

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

pins:
	$(BIN)/uv pip compile pyproject.toml --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

install: $(INSTALLED)

$(RUNNABLE): pyproject.toml constraints.txt
	@echo "Installing hyrox-coach into .venv"
	@$(PYTHON) infra/bootstrap.py .
	@touch $@

$(INSTALLED): pyproject.toml constraints.txt
	@echo "Installing hyrox-coach and its development tools into .venv"
	@$(PYTHON) infra/bootstrap.py ".[dev]"
	@touch $(RUNNABLE) $@

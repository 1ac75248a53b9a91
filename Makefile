PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test wheel

demo: .venv/installed
	$(BIN)/castlist analyze examples/the_tide_mill.txt --out demo-results

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The wheel, with only its own dependencies, from a write-protected install outside the checkout.
wheel:
	set -e; away=$$(mktemp -d); trap 'chmod -R u+w "$$away"; rm -r "$$away"' EXIT; \
	$(PYTHON) -m venv "$$away/venv"; \
	"$$away/venv/bin/pip" wheel --quiet --no-deps --wheel-dir "$$away" .; \
	"$$away/venv/bin/pip" install --quiet "$$away"/castlist-*.whl; \
	chmod -R a-w "$$away/venv"; cp -R examples "$$away"; cd "$$away"; \
	venv/bin/castlist analyze examples/the_tide_mill.txt --out one --method paper; \
	venv/bin/castlist batch examples --out all; \
	venv/bin/castlist pair all/books/the_tide_mill.txt Kate Will | grep 'Kate is the wife of Will'

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[cluster,dev,train]'
	touch $@

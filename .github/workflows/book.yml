name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: make test
      - run: make book
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  # These jobs have never been run: Cutline is developed on Linux.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: pip install --requirement requirements.txt --requirement web/requirements.txt
      - run: pip install --no-deps --editable .
      - run: npm ci --ignore-scripts
        working-directory: web
      - run: ruff check . && pytest -m "not slow"
      - name: Build and grade a small course
        run: pytest tests/released/test_stored_work.py -k builds_and_grades

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

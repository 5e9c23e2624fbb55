name: Apps

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-22.04] # an older Linux, so that the app runs on newer ones
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install uv
      - run: python -m uv run --no-dev --group app app/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/selene-*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: apps
          merge-multiple: true
      - name: Attach the apps to a draft release
        run: gh release create "$GITHUB_REF_NAME" apps/* --draft --repo "$GITHUB_REPOSITORY" --title "Selene $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}

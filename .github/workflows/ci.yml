name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        command:
          - scripts/test --all
          - scripts/lint
          - scripts/test --all --preset asan
          - scripts/test --all --preset tsan
          - scripts/test --all --preset single-header
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git
      - uses: actions/checkout@v4
      # With it, scripts/test installs a current g++ and AMD's runtime.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.command }}

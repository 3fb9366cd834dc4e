name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  # The other tests need Linux. These jobs build the jar, and use it through the system's own launcher.
  smoke:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: src/test/smoke/run
        shell: bash

  # Builds the archive with its own runtime on each system, and uses it there with no Java on the path.
  # It runs on main too, so that a release is not the first to try it.
  bundle:
    if: github.event_name == 'push'
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest, windows-11-arm]
    steps:
      - uses: actions/checkout@v4
      # Temurin brings its own copies of the libraries that a distribution's JDK takes from the system.
      # It has no JDK 25 for Windows on Arm.
      - uses: actions/setup-java@v4
        with:
          distribution: ${{ matrix.os == 'windows-11-arm' && 'microsoft' || 'temurin' }}
          java-version: 25
          cache: maven
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: src/test/smoke/run --bundle
        shell: bash
      - if: startsWith(github.ref, 'refs/tags/v')
        uses: actions/upload-artifact@v4
        with:
          name: bundle-${{ matrix.os }}
          path: target/roomyx-*-*-*
          if-no-files-found: error

  package:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: ./mvnw --batch-mode -Dmaven.test.skip=true package
      - uses: actions/download-artifact@v4
        with:
          pattern: bundle-*
          merge-multiple: true
          path: release
      # This fails if the tag is not the version in pom.xml.
      - run: cp target/roomyx.jar "target/roomyx-${GITHUB_REF_NAME#v}".{tar.gz,zip} release
      - run: sha256sum roomyx* >SHA256SUMS
        working-directory: release
      - run: gh release create "$GITHUB_REF_NAME" --draft release/*
        env:
          GH_TOKEN: ${{ github.token }}

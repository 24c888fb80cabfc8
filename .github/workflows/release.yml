# A tag such as v0.2.0 makes a release with the packages and the page, and puts the page on GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  packages:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, system: ubuntu-latest, try: true }
          - { target: aarch64-unknown-linux-gnu, system: ubuntu-latest, try: true }
          - { target: x86_64-pc-windows-gnu, system: ubuntu-latest }
          - { target: aarch64-apple-darwin, system: macos-latest }
          - { target: x86_64-apple-darwin, system: macos-latest }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - if: contains(matrix.target, 'windows')
        run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: packaging/build ${{ matrix.target }}
      - if: matrix.try
        uses: mamba-org/setup-micromamba@v2
      - if: matrix.try
        run: packaging/try ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: target/packages/*
          if-no-files-found: error

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: web/build
      - run: web/test
      - uses: actions/upload-artifact@v4
        with:
          name: release-page
          path: target/web/brittle.html
      - run: mkdir site && cp target/web/brittle.html site/ && cp site/brittle.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  release:
    needs: [packages, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: files
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  id-token: write # for npm's provenance

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: make dist VERSION="${GITHUB_REF_NAME#v}"

      - name: Publish the archives, the Linux packages, the formula and the extension
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md --prerelease="$PRERELEASE"
        env:
          GH_TOKEN: ${{ github.token }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}

      # The package that people install goes last, so that it never names one that is missing.
      - name: Publish to npm
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          for package in ./dist/terminal-to-web-ttw-[a-z]*.tgz ./dist/terminal-to-web-ttw-[0-9]*.tgz; do
            npm publish "$package" --access public --provenance --tag "$TAG"
          done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          TAG: ${{ contains(github.ref_name, '-') && 'next' || 'latest' }}

name: ttw policy

on: [push, pull_request]

permissions:
  contents: read

env:
  POLICY: 'POLICY_DIR'

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: open-policy-agent/setup-opa@v2
      - run: opa check --strict "$POLICY"
      - run: opa test --verbose --ignore '.github' "$POLICY"

      # Stock OPA cannot tell a misspelt key or a stale fixture.
      - name: Check policy.yaml, and that the fixtures are fresh
        env:
          TTW_ARCHIVE: ${{ vars.TTW_ARCHIVE }}
        run: |
          : "${TTW_ARCHIVE:?Set this repository variable to the address of a ttw archive for Linux, as make dist builds it.}"
          curl --fail --silent --show-error --location "$TTW_ARCHIVE" | tar -xz -C "$RUNNER_TEMP"
          guard=$(find "$RUNNER_TEMP" -type f -name ttw-guard -perm -u+x)
          "$guard" fixtures "$POLICY" --check
          "$guard" bundle build "$POLICY" --output "$RUNNER_TEMP/bundle.tar.gz"

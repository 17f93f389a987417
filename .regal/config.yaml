project:
  roots:
    - bundles/default
    - test/rego

rules:
  idiomatic:
    # Rules share the package ttw so that OPA indexes them together, yet each has its own folder.
    directory-package-mismatch:
      level: ignore
  imports:
    # A test reads verdict("git push -f") == "deny".
    prefer-package-imports:
      ignore-import-paths:
        - data.ttw_test.behind_name
        - data.ttw_test.browser
        - data.ttw_test.fetch
        - data.ttw_test.file
        - data.ttw_test.findings
        - data.ttw_test.having
        - data.ttw_test.rules
        - data.ttw_test.rules_in
        - data.ttw_test.tool
        - data.ttw_test.verdict
        - data.ttw_test.verdict_in
    # Regal does not load data files.
    unresolved-reference:
      except-paths:
        - data.allow
        - data.ask
        - data.box.*
        - data.box.*.*
        - data.code.*
        - data.deny
        - data.destruction.*
        - data.destruction.*.*
        - data.enforce
        - data.fixtures
        - data.fixtures.builtin.*
        - data.handover
        - data.handover.*
        - data.history.*
        - data.paths.*
        - data.paths.*.*
        - data.preset
        - data.presets
        - data.protected.*
        - data.requests.*
        - data.routine.*
        - data.routine.*.*
        - data.rules
        - data.secret_paths
        - data.secrets.*
        - data.sites.*
        - data.sql.*
        - data.sql.*.*
        - data.ttw_entries_by_word
        - data.variables.*
  style:
    # There is one input, the action, and a helper function is about that action.
    external-reference:
      level: ignore

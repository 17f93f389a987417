# Go linters.
commands: {version linters formatters help: read-only, run fmt: {effects: runs-project, style: lenient}, cache: changes}

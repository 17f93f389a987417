# Bazel.
names: bazelisk
commands:
  version: read-only
  build test run query cquery aquery info coverage: {effects: runs-project, style: lenient}
  clean: changes

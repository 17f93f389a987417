# Flutter and Dart.
names: dart
commands:
  doctor devices: read-only
  analyze test build run format compile: {effects: runs-project, style: lenient}
  pub:
    commands: {deps outdated: read-only, publish: publishes, "*": changes}

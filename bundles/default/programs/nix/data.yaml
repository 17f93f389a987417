# Nix. Evaluating a flake runs the project's expressions.
commands: {build flake eval fmt: runs-project, run shell develop: runs-code, profile store: changes}

# Lints playbooks; loads the project's rules and collections.
effects: runs-project
flags: -h|--help|--version|-L|--list-rules|-T|--list-tags:read-only,-runs-project -r|--rules-dir=:runs-code

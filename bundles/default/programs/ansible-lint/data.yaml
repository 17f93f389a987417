# Lints playbooks; loads the project's rules and collections.
effects: runs-project
style: lenient
flags: '-L|--list-rules:read-only,-runs-project -T|--list-tags:read-only,-runs-project -r|--rules-dir=:runs-code'

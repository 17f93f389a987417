# Fetches a playbook and runs it.
effects: runs-code
flags: -h|--help|--version:read-only,-runs-code

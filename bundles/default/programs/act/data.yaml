# Runs GitHub workflows locally.
effects: runs-code
flags: -l|--list:dry-run,-runs-code -W|--workflows=use --secret-file=use --env-file=use

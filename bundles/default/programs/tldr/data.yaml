# Shows examples of a command.
effects: read-only
flags: -p|--platform= -l|--list -u|--update:changes

effects: read-only
flags: -a|--auto-servernum -d|--auto-display -n|--server-num= -s|--server-args=:runs-code -e|--error-file=write
operands: command

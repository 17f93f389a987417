style: lenient abbreviate
effects: read-only
flags: -d|--max-depth= -B|--block-size= -t|--threshold= --exclude= -X|--exclude-from=use --files0-from=read
operands: list...

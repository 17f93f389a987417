names: gsort
style: lenient abbreviate
effects: read-only
flags: >
  -k|--key= -t|--field-separator= -S|--buffer-size= --parallel= --batch-size= --sort= --check=?
  -o|--output=write -T|--temporary-directory=list --random-source=use
  --files0-from=read:changes --compress-program=:runs-code
operands: read...
when:
  - {without: -o --files0-from, output: lines}

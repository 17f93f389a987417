names: colordiff
style: lenient abbreviate numeric
effects: read-only
flags: >
  -r|--recursive -q|--brief -U= -C= -W|--width= -I|--ignore-matching-lines= -F|--show-function-line= -L|--label=
  -D|--ifdef= -S|--starting-file= --color=? --unified=? --context=? -x|--exclude=exclude -X|--exclude-from=use
  --from-file=read/** --to-file=read/** --difftype= --diffcmd=:runs-code
# Even without -r, it compares the files directly in two folders.
operands: read/**...
when:
  - {flag: -q, operands: list...}

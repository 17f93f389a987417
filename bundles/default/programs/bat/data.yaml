names: batcat
style: lenient
effects: read-only
flags: >
  -l|--language= -r|--line-range= -H|--highlight-line= -m|--map-syntax= --style= --theme= --color= --paging= --wrap=
  --tabs= --file-name= --decorations= --terminal-width= --pager=:runs-code --generate-config-file:changes
operands: read...
when:
  - {first: cache, effects: changes}

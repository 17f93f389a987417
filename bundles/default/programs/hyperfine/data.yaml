effects: runs-code
flags: >
  -w|--warmup= -r|--runs= -m|--min-runs= -M|--max-runs= -n|--command-name= -S|--shell= -u|--time-unit= --style= -N
  -p|--prepare=shell -s|--setup=shell -c|--cleanup=shell -C|--conclude=shell -L|--parameter-list=text,text
  -P|--parameter-scan=text,text,text --export-json=write --export-csv=write --export-markdown=write
operands: shell...

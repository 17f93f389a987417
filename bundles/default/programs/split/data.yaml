names: gsplit
style: lenient abbreviate
effects: changes
flags: -a|--suffix-length= -b|--bytes= -C|--line-bytes= -l|--lines= -n|--number= -t|--separator= --filter=shell
operands: read create

# Shows a manual.
effects: read-only
flags: -k|--apropos -f|--whatis -w|--where -a|--all -s|-S|--sections= -P|--pager=:runs-code
when: [{operand: .*/.*, operands: read...}]

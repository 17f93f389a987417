names: pygmentize mdcat highlight rich
effects: changes
style: lenient
operands: read...

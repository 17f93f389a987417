effects: edits
operands: delete

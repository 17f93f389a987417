style: lenient abbreviate numeric
effects: read-only
flags: -c|--count -f|--skip-fields= -s|--skip-chars= -w|--check-chars= --all-repeated=? --group=?
operands: read write
when:
  - {max: 0, without: -c, output: lines}

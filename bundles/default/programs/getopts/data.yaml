style: no-flags
effects: read-only
operands: text set

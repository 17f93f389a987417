style: lenient
effects: read-only
# -R reruns it in each folder and writes a page there.
flags: >
  -L= -I= -P= -H= -T= --filelimit= --charset= --sort= --timefmt= -o=write -R:changes --fromfile --fromtabfile
  --gitfile=use --infofile=read --hintro=read --houtro=read
operands: list...
when:
  - {flag: --fromfile --fromtabfile, operands: read...}

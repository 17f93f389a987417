# Python tests.
names: py.test pytest-3
effects: runs-project
style: lenient
flags: >
  -k= -m= -p= -c=use -o|--override-ini= -W= -n= -r= --rootdir= --tb= --deselect= --ignore= --maxfail=
  --basetemp=delete/** --junitxml|--junit-xml=write --log-file=write --pastebin=:publishes
operands: use...

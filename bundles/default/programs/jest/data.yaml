# JavaScript test runners.
names: vitest mocha ava tap karma jasmine
effects: runs-project
style: lenient
flags: --outputFile=write

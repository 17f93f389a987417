# JavaScript test runners.
names: vitest mocha ava tap karma c8 nyc jasmine
effects: runs-project
style: lenient
flags: --outputFile=write

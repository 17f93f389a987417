# Shows how to build against a library.
names: pkgconf
effects: read-only
style: lenient
flags: --log-file=write

# Lists open files.
effects: read-only
style: lenient plus
flags: -D=:changes

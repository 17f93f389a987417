# Python checkers that load the project's plugins or import its code.
names: dmypy pylint flake8 pyright basedpyright pyreverse pytype
effects: runs-project
style: lenient
flags: --output-file=write --junit-xml=write --install-types:changes
operands: use...

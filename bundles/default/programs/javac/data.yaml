# Compilers for the JVM.
names: kotlinc scalac
effects: runs-project
style: lenient single-dash
flags: -d=create

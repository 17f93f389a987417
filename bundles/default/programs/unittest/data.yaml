names: doctest py_compile compileall
style: lenient
effects: runs-project

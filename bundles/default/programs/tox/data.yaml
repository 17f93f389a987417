# Python test and documentation runners that take their work from the project.
names: nox nosetests nose2 trial behave coverage sphinx sphinx-build sphinx-autobuild sphinx-apidoc pdoc
effects: runs-project
style: lenient
when: [{name: tox, first: exec|e, effects: runs-code}]

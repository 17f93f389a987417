# Browser tests.
names: cypress
commands: {test run: {effects: runs-project, style: lenient}, install install-deps uninstall: changes}

# The Swift toolchain.
commands: {build test run: {effects: runs-project, style: lenient}, package: changes}

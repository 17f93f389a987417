# Notebooks.
commands:
  kernelspec:
    commands: {list: read-only, install remove: changes}
  nbconvert execute: runs-project

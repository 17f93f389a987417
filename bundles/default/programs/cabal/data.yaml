# Haskell build tools.
names: stack
commands: {build test run bench haddock: {effects: runs-project, style: lenient}, upload: publishes}

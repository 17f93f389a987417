# Builds documentation sites.
commands: {build serve: {effects: runs-project, style: lenient}, gh-deploy: publishes}

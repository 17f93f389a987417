# Versions and publishes the packages of a repository.
names: changeset
commands: {list|ls changed status run: runs-project, publish: publishes}

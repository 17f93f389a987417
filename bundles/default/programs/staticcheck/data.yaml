# Go checkers that build the project.
names: govulncheck gotestsum golint revive
effects: runs-project
style: lenient
flags: --raw-command:runs-code --post-run-command=shell

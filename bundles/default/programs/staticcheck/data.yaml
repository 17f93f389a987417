# Go checkers that build the project.
names: govulncheck gotestsum golint revive
effects: runs-project
style: lenient

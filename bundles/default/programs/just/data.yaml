# Task runners that take their work from the project.
names: task mage rake invoke grunt gulp turbo nx
effects: runs-project
style: lenient
flags: --command=:runs-code --shell=:runs-code -e|--execute=:runs-code -c=:runs-code

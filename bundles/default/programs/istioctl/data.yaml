# Istio.
flags: -n|--namespace= --context= -o|--output= -A|--all-namespaces
commands: {version analyze proxy-status|ps: read-only, uninstall: destroys-remote}

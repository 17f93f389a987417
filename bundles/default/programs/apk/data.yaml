# Alpine's package manager.
flags: -v -q --no-cache -I|--installed -L -e
commands: {info list search policy version stats: read-only, add del update upgrade: changes}

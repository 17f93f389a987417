# Everyday work that `develop` allows, although its effect is `changes` or `downloads`.

# A use is routine if it has no other flags than these, by their last names in the grammar, and each operand matches.
commands:
  git:
    flags: [-C, --no-pager, --quiet, --verbose]
    uses:
      # Git refuses each of these where it would overwrite an edit, and its reflog keeps the commits that they replace.
      checkout: {flags: [-b, --track, --detach], operands: &name '-|\w[\w./@~^-]*'}
      switch: {flags: [--create, --track, --detach], operands: *name}
      branch: {flags: [--track], operands: *name}
      stash|stash push|stash save: {flags: [--include-untracked, --keep-index, --message, --], operands: .*}
      stash pop|stash apply: {flags: [--index], operands: 'stash@\{\d+\}|\d+'}
      merge: {flags: [--message, --ff-only, --no-ff, --no-edit, --no-commit, --squash, --continue], operands: *name}
      rebase: {flags: [--onto, --continue, --autostash], operands: *name}
      cherry-pick|revert: {flags: [--no-edit, --no-commit, --continue], operands: *name}
      commit: {flags: [--amend, --no-edit, --message, --all, --signoff], operands: .*}
      # From a remote that the repository knows: no address, no path, and no refspec that moves a branch.
      fetch: {flags: [--all, --prune, --tags, --depth, --unshallow], first: &remote '\w[\w-]*', operands: *name}
      ls-remote: {flags: [--heads, --branches, --tags, --refs, --symref, --exit-code], first: *remote, operands: '[\w*][\w./*-]*'}
      pull: {flags: [--ff-only, --rebase, --no-edit, --autostash, --prune], first: *remote, operands: *name}
  # Its addresses are actions of their own. No flag here can send the request elsewhere.
  curl:
    flags: [--silent, --show-error, --fail, --fail-with-body, --include, --head, --verbose, --insecure, --output,
            --write-out, --max-time, --connect-timeout, --retry, --retry-delay, --retry-connrefused, --retry-all-errors,
            --request, --header, --compressed, --no-buffer, --no-progress-meter, --ipv4, --ipv6]
    uses:
      "": {operands: .*}

# An address on this machine. The group is its port.
loopback: ^(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?::([1-9]\d*))?(?:[/?]|$)

# Where a GET drives a browser or a debugger, or shows secrets: DevTools, Node's inspector, Docker, etcd,
# kubectl's proxy, Vault, Consul and the kubelet.
guarded_ports: ["9222", "9229", "2375", "2376", "2379", "8001", "8200", "8500", "10250", "10255"]

# A flag by which a build or a test is told where to put its output.
output_flag: ^(-o|--?(out(put)?(-?(dir|file))?|outDir|outputFile|junit-?xml|(cover|cpu|mem)profile|log-file))$

# Commands that print a tool's own set-up for the shell, as in eval "$(pyenv init -)".
initialisers:
  - (pyenv|rbenv|nodenv|goenv|jenv|plenv) (init|virtualenv-init)
  - (brew shellenv|fnm env|opam env|ssh-agent|dircolors|luarocks path)
  - (mise|rtx) (activate|env)
  - (direnv hook|starship init|zoxide init)
  - (conda|mamba|micromamba) ('?shell\.\w+'? '?hook'?|shell hook)

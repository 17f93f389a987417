# The commands that leave the sandbox. They need what it withholds: the user's logins, a daemon's socket, or the system's settings.

# Each use of these is handed over, but for those under `local`.
programs: [gh, glab, ssh, scp, sftp, ssh-add, ssh-copy-id, gpg, gpg2, docker, docker-compose, podman, colima, kubectl, kubectx, helm,
           helmfile, kind, minikube, stern, argocd, flux, eksctl, istioctl, velero, aws, aws-vault, sam, cdk, az, azd, azcopy,
           gcloud, gsutil, bq, doctl, hcloud, flyctl, fly, heroku, vercel, netlify, railway, firebase, supabase, stripe, terraform,
           terragrunt, pulumi, packer, vagrant, ansible, ansible-playbook, vault, op, bw, pass, sops, doppler, infisical, rclone,
           s3cmd, tailscale, systemctl, service, launchctl, crontab, brew, tmux, screen, open, xdg-open, osascript, pbcopy,
           pbpaste, security, secret-tool, claude, codex, gemini, ttw-guard, runner, adb, sudo, doas, twine, vsce, skopeo, crane]

# These work on the project's files alone, so they stay in the sandbox.
local:
  terraform: [fmt, validate]
  terragrunt: [hclfmt]
  helm: [template, lint, create, package]
  packer: [fmt]

# Of these, only a use with one of the words is looked at. box.rego says which of those leave.
# One that no rule allows and nobody has approved runs in the sandbox instead.
uses:
  git: [push, pull, fetch, clone, ls-remote, send-email, submodule, lfs, remote, worktree, --global, --system]
  git-lfs: [filter-process, install, fetch, pull, push]
  ssh-keygen: [sign]
  npm: &registry [publish, unpublish, deprecate, dist-tag]
  pnpm: *registry
  yarn: *registry
  bun: [publish]
  cargo: [publish, yank]
  gem: [push, yank]
  poetry: [publish]
  uv: [publish]

# Git's subcommands that talk to a remote.
remote_git: [push, pull, fetch, ls-remote, send-email, remote show, remote update, remote prune, remote set-head,
             submodule add, submodule update, lfs fetch, lfs pull, lfs push, lfs pre-push, lfs lock, lfs unlock, lfs locks,
             lfs install, lfs uninstall, lfs update]

# What git runs to sign a commit or tag, to check a signature, or for a file of Git LFS. They are allowed, so that a commit asks nothing.
git_helpers:
  - ^git-lfs filter-process( --skip)?$
  - ^ssh-keygen -Y sign -n git -f \S+( -U)? /\S+/\.git_signing_buffer_tmp\w+$
  - ^gpg2? --status-fd=2 -bsau [^-][^\n]*$
  - ^gpg2? --keyid-format=long --status-fd=1 --verify /\S+ -$
# A call's other variables are not meant for these, and must not fail its commit.
helper_variables: ^(HOME$|XDG_|GNUPG|GPG_|SSH_|GIT_|GH_|GITHUB_|GCM_)|(?i:_proxy)$

# Under the sandbox and a snapshot, these uses of git discard only what undo brings back.
undoable_git: [checkout, restore, rm, reset, branch, stash drop]

# Shells, package managers and build tools set these for all that they start. A handed-over command gets the call's own
# values back. Any other variable that has changed is judged with the command, and passed on.
ignored_variables: >-
  ^(_|PWD|OLDPWD|SHLVL|PS[1-4]|COLUMNS|LINES|COLOR|EDITOR|VISUAL|PAGER|BASH_FUNC_.*|TMPPREFIX|TTW_BOX\w*|(?i:npm_|pnpm_|yarn_|berry_|corepack_|bun_|turbo_|nx_)\w+|NODE|NODE_(OPTIONS|PATH|GYP\w*)|INIT_CWD|PROJECT_CWD|BUN_OPTIONS|MAKE\w*|MFLAGS|VIRTUAL_ENV\w*|_OLD_VIRTUAL_\w+|CONDA_\w+|PYENV_\w+|PYTHON\w*|PYTEST_\w+|TOX_\w+|PIP_\w+|UV|UV_\w+|BUNDLER?_\w+|RUBY\w+|GEM_\w+|RBENV_\w+|RUSTUP_\w+|CARGO|CARGO_(PKG|MANIFEST|HOME)\w*|LD_LIBRARY_PATH|GO(ROOT|PATH|BIN|FLAGS)|JAVA_HOME|(NVM|FNM|VOLTA|ASDF|MISE|SDKMAN|DIRENV)_\w+|HUSKY\w*|LEFTHOOK\w*|SKIP|MANPATH|PRE_COMMIT|GIT_\w+)$
# An application's own settings, as in a .env. None of the programs above takes code or a login from them.
plain_variables: >-
  ^(DATABASE|DB|POSTGRES|MYSQL|REDIS|MONGO|MONGODB|RABBITMQ|AMQP|SMTP|MAIL|API|APP|BASE|SITE|PUBLIC|FRONTEND|BACKEND|NEXT|NEXTAUTH|NUXT|VITE|REACT_APP|DJANGO|FLASK|RAILS|TEST|GIT_LFS_SKIP)_\w+$
shell_variable: npm_config_script_shell
# What these start outlives the call, and cannot go back into its sandbox.
launchers: [tmux, screen, open, xdg-open]

git:
  users: [git, git-lfs, gh, glab]
  value_flags: [-C, -c, --git-dir, --work-tree, --namespace, --config-env]
  # A pull can bring a hook that was not there before it.
  hooks: [pre-push, pre-merge-commit, prepare-commit-msg, commit-msg, post-merge, post-checkout, post-commit, post-rewrite, pre-rebase]
  # The hook of Git LFS uploads what the push needs.
  from_hooks: [git lfs pre-push]
  # All of git's variables count for git, but those that it sets for a hook.
  variables: ^GIT_(DIR|COMMON_DIR|WORK_TREE|CONFIG\w*|SSH\w*|ASKPASS|PROXY_COMMAND|SSL\w*|ALLOW_PROTOCOL|LFS\w*|NAMESPACE|COMMITTER\w*)$|^(HUSKY|LEFTHOOK|SKIP)
  commands: ^(filter\..+\.(clean|smudge|process)|merge\..+\.driver|diff\..+\.(textconv|command)|diff\.external|hook\..+\.command|core\.fsmonitor)$
  switches: ^(?i:true|false|yes|no|on|off|1|0|)$
  # Git LFS installs its hooks as it goes. Without them a push leaves its files behind, and says nothing.
  installers: ^git[- ]lfs (filter-process|install|uninstall|update)( |$)
  # With any other setting in a file that a sandboxed command could have written, git stays in the sandbox.
  plain: >-
    ^(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|hookspath|sparsecheckout\w*|untrackedcache)|remote\..+\.(fetch|push|prune|tagopt|promisor|partialclonefilter|gh-resolved)|submodule\.(.+\.)?(url|active|branch|recurse)|lfs\.(repositoryformatversion|(push)?url|fetch(in|ex)clude|(.+\.)?(access|locksverify))|(branch|user|extensions|pull|push|fetch|rebase|color|advice|init|index|commit|tag)\..+)$

# How programs choose where they act. The guard reads this to find the facts that a command's words do not give.
# A `command` is a program and its subcommand. Flags go by the last name that their grammar gives them.

# Each of these gives a command one of its `environments`: from a flag, else a variable, else the first group of
# `pattern` in a file, else the default. `local` commands touch only this machine, and have none.
environments:
  - &kubernetes
    programs: [kubectl, flux, istioctl, stern]
    flags: [--context]
    file:
      flag: --kubeconfig
      variable: KUBECONFIG
      path: ~/.kube/config
      pattern: (?m)(?:^|")current-context"?:[ \t]*["']?([^"'\r\n#]*[^"'\s#])
    local: [kubectl config, kubectl kustomize, helm repo, helm dependency, helm package, helm create, helm pull, helm registry]
    switches:
      - {command: kubectl config use-context}
      - {command: kubectl config set current-context}
      - {command: kubectx, operands: 1, not_as: [kubens]}
  - <<: *kubernetes
    programs: [helm, helmfile]
    flags: [--kube-context]
    variables: [HELM_KUBECONTEXT]
  - <<: *kubernetes
    programs: [velero]
    flags: [--kubecontext]

  - programs: [aws, cdk, sam, eksctl]
    flags: [--profile]
    variables: &aws [AWS_VAULT, AWS_PROFILE, AWS_DEFAULT_PROFILE]
    default: default
    local: [aws configure, aws sso login, aws sso logout, cdk init, sam init, sam build, sam local]
  - {programs: [serverless], flags: [--stage]}

  - programs: &terraform [terraform, terragrunt]
    variables: [TF_WORKSPACE]
    file: {variable: TF_DATA_DIR, path: .terraform, name: environment, pattern: '\A\s*([\w.~-]{1,90})\s*\z'}
    default: default
    local: &terraform-local
      [terraform init, terraform get, terraform fmt, terraform providers, terraform workspace select, terraform workspace new]
    switches:
      - {command: terraform workspace select}
      - {command: terraform workspace new}
  - {programs: *terraform, variables: *aws, local: *terraform-local}

  - programs: &gcloud [gcloud, gsutil, bq]
    flags: [--configuration]
    variables: [CLOUDSDK_ACTIVE_CONFIG_NAME]
    file: {variable: CLOUDSDK_CONFIG, path: ~/.config/gcloud, name: active_config, pattern: '\A\s*([\w-]+)\s*\z'}
    default: default
    local: &gcloud-local [gcloud config, gcloud auth, gcloud components]
    switches: [{command: gcloud config configurations activate}]
  # {} is the value that the entry before gave.
  - programs: *gcloud
    flags: [--project, --project_id]
    variables: [CLOUDSDK_CORE_PROJECT]
    file: {variable: CLOUDSDK_CONFIG, path: ~/.config/gcloud, name: "configurations/config_{}", pattern: '(?m)^project *= *([\w.:-]+)'}
    local: *gcloud-local
    switches: [{command: gcloud config set project}, {command: gcloud config set core/project}]

  - {programs: [az], flags: [--subscription], local: [az account set]}
  - {programs: [pulumi], flags: [--stack]}

# Commands that set a variable to their first operand, for the command that they run.
setters: {aws-vault exec: AWS_VAULT}

# The first of these that fits a command says which branch it leaves checked out: the value of a flag in `named_by`, else
# `value`, else its last operand. It needs one of the flags `with`, none of those `without`, and that many `operands`.
branches:
  moved_by: [--git-dir, GIT_DIR] # the branch is then unknown
  switches:
    - {command: git switch, named_by: [--create, --force-create, --orphan], creates: true}
    - {command: git checkout, named_by: [-b, -B, --orphan], creates: true}
    - {command: git switch, with: [--detach], value: ""}
    - {command: git checkout, with: [--detach], value: ""}
    - {command: git switch, with: [--track, -t], strip: "^[^/]*/"}
    - {command: git checkout, with: [--track, -t], strip: "^[^/]*/"}
    - {command: git switch}
    - {command: git checkout, operands: 1, without: [--, --patch]}
    - {command: git branch, with: [--move, -M], operands: 1}
    - {command: git branch, with: [--move, -M], operands: 2, maybe: true}
    - {command: git rebase, operands: 2, maybe: true}
    - {command: git symbolic-ref, operands: 2, strip: ^refs/heads/, maybe: true}
    - {command: git stash branch, value: "?"}
    - {command: gh pr checkout, value: "?"}
    - {command: glab mr checkout, value: "?"}

# These commands get the `effect` where the repository has one of the `hooks`.
hooks:
  - commands: [git commit, git merge, git cherry-pick, git revert, git am]
    hooks: [pre-commit, prepare-commit-msg, commit-msg, post-commit, post-rewrite, pre-merge-commit, post-merge, applypatch-msg,
            pre-applypatch, post-applypatch]
    effect: runs-project
  - {commands: [git checkout, git switch, git restore, git worktree add], hooks: [post-checkout], effect: runs-project}
  - commands: [git add, git rm, git mv, git commit, git restore, git reset, git stash, git tag, git branch]
    hooks: [post-index-change, reference-transaction]
    effect: runs-project

# A command's `hosts` are the groups of `pattern`, joined, wherever it matches in the words that `in` names: the `first`
# operand, all `operands`, all `words`, or the values of a flag. With `ssh`, an alias in ~/.ssh/config is followed.
hosts:
  - commands: [ssh, ssh-copy-id, sftp, mosh, autossh]
    in: [first, -J, -W]
    pattern: &host (?:^|,)(?:\w+://)?(?:[^@,]*@)?(\[[^\]]*\]|[^-/:,@\d][^/:,@]*|\d+[^/:,@\d][^/:,@]*)
    ssh: true
  - {commands: [scp], in: [-J], pattern: *host, ssh: true}
  - {commands: [ssh, scp, sftp], in: [-o], pattern: '(?i)^(?:HostName|ProxyJump)[= ]+(?:[^@]*@)?([^:,]+)'}
  - {commands: [ssh], in: [-L, -R], pattern: '([^:/]+):\d+$'}
  - commands: [nc, ncat, netcat, telnet, ftp, ping, ping6, traceroute, nmap, ssh-keyscan]
    in: [operands, -x, --proxy]
    pattern: *host
  - {commands: [socat], in: [operands], pattern: '(?i)^(?:tcp|udp|ssl|openssl)[46]?(?:-connect)?:(\[[^\]]*\]|[^:,]+)'}
  - {commands: [openssl], in: [-connect, -host, -proxy], pattern: *host}
  - {commands: [psql, pg_dump, pg_restore, mysql, mysqldump, redis-cli, mongosh], in: [-h, --host], pattern: *host}
  - {commands: [curl], in: [-x, --proxy], pattern: *host}
  - {commands: [curl], in: [--connect-to, --resolve], pattern: '^[^:]*:\d*:([^:]+)'}
  - commands: &copies [scp, rsync, sshfs, git clone, git fetch, git pull, git push, git ls-remote]
    in: [operands]
    pattern: &host-path ^(?:[^@/:]*@)?(\[[^\]]*\]|[^/:@]+):(?:$|[^/]|/$|/[^/])
    ssh: true
  - {commands: [git remote add, git remote set-url, git submodule add], in: [operands], pattern: *host-path, ssh: true}
  - {commands: [git archive], in: [--remote], pattern: *host-path, ssh: true}
  - commands: [rsync, git clone, git fetch, git pull, git push, git ls-remote, git remote add, git remote set-url,
               git submodule add, git archive, gh repo clone, hg, svn, pip, pipx, pipenv, poetry, pdm, uv, uvx, conda, twine,
               npm install, npm ci, npm update, npm publish, npm view, npm config, npm exec, npx, pnpm add, pnpm install,
               yarn add, yarn install, bun add, bun install, gem, bundle config, bundle add, cargo install, cargo add,
               composer config, helm repo, helm pull, psql, pg_dump, mongosh, redis-cli]
    in: [words]
    pattern: &address (?i)(?:\b[a-z]+\+)?([a-z][a-z0-9]*://)(?:[^/@\s]*@)?(\[[^\]]*\](?::\d+)?|[^/:?#\s,]+(?::\d+)?)
  - {commands: [npm, pnpm, yarn, bun], in: [--registry], pattern: *address}
  - {commands: [npm install, pnpm add, yarn add, bun add, pip install], in: [operands], pattern: '\bgit@([^/:]+):', ssh: true}
  - commands: [docker pull, docker push, docker run, docker image pull, docker image push, go get, go install, gh repo clone]
    in: [first]
    pattern: ^([\w-]+(?:\.[\w-]+)+(?::\d+)?)/
  - {commands: [docker login], in: [first], pattern: *host}
  # The values of variables whose names match.
  - {variables: '(?i)(_proxy|^goproxy|registry|registry_server|index|index_url|find_links|^docker_host)$', pattern: *address}

# These name a remote by their first operand, or use the branch's own; the other operands are refs.
remotes: [git fetch, git pull, git push, git ls-remote]

searches:
  # A search is not followed into folders of these names.
  skipped: [.git, node_modules, .venv, venv, site-packages, __pycache__, .tox]
  # Flags whose value is a pattern for folders to leave out; and the programs whose `exclude` patterns apply to folders too.
  folder_flags: [--exclude-dir, --ignore-dir]
  exclude_folders: [rg, tar, rsync]
  # Programs that leave out what git ignores, unless a word starts in one of these ways.
  ignoring: {rg: [--no-ignore, --no-require-git]}

# Which program looks where for what a name stands for.
# Each runner has a `format`, its `files` and `workspace_files`, whether it looks `upward` from its folder, its own
# `variables`, and a `grammar` (docs/grammars.md) in which these effects and flags have a meaning:
#   command-task, operand-task, operand-tasks, task:NAME   the task is the subcommand; the first operand; each operand; NAME
#   no-task, dry-run, no-hooks                             nothing runs; no recipe does; nothing before or after the task does
#   all-packages, root-package, operand-package, --filter  which packages of a workspace it runs in
#   --file, --working-directory, --set                     the task file; where a recipe runs; a variable and its value

# A file with no #! line is shell text only if its name ends so.
shell_suffixes: [.sh, .bash, .zsh]

runners:
  npm:
    format: package.json
    files: &package [package.json]
    upward: true
    grammar:
      style: lenient
      flags: >
        -C|--prefix=chdir -w|--workspace|--filter= -ws|--ws|--workspaces:all-packages --include-workspace-root:root-package
        --ignore-scripts:no-hooks --loglevel= --registry= --userconfig= --cache= --omit= --include= --tag= --access=
        -h|--help:no-task
      commands:
        run|run-script|rum|urn: operand-task
        test|t|tst start stop restart: command-task
        install|i ci:
          effects: &install task:install task:prepare
          when: [{min: 1, effects: no-task}, &no-scripts {flag: --ignore-scripts, effects: no-task}]
        publish: {effects: &publish task:prepublishOnly task:pack task:prepare task:publish, when: [*no-scripts]}
        pack: {effects: &pack task:pack task:prepare, when: [*no-scripts]}
        version: {when: [{min: 1, without: --ignore-scripts, effects: task:version}]}

  pnpm:
    format: package.json
    files: *package
    workspace_files: &workspace [pnpm-workspace.yaml]
    upward: true
    grammar:
      style: lenient
      flags: >
        -C|--dir=chdir -F|--filter= -r|--recursive:all-packages -w|--workspace-root:root-package --ignore-scripts
        --loglevel= --reporter= --workspace-concurrency= --tag= --access= -h|--help:no-task
      commands:
        run|run-script: &run {effects: operand-task, style: ordered}
        test|t|tst: &script {effects: command-task, style: no-flags}
        install|i: {effects: *install, when: [{min: 1, effects: no-task}, *no-scripts]}
        publish: {effects: *publish, when: [*no-scripts]}
        pack: {effects: *pack, when: [*no-scripts]}
        "*": *script

  yarn:
    format: package.json
    files: *package
    upward: true
    grammar:
      names: yarnpkg
      style: lenient
      effects: *install
      flags: --cwd=chdir --ignore-scripts:no-hooks -h|--help:no-task -v|--version:no-task
      commands:
        run: *run
        install: {effects: *install, when: [*no-scripts]}
        workspace: {effects: operand-package, style: no-flags}
        workspaces:
          commands:
            run: &run-everywhere {effects: operand-task all-packages, style: ordered}
            foreach:
              flags: --include|--filter= --exclude= --from= -j|--jobs= -n|--dry-run:no-task
              commands: {run: *run-everywhere, "*": {effects: command-task all-packages, style: no-flags}}
        "*": *script

  bun:
    format: package.json
    files: *package
    upward: true
    grammar:
      style: lenient
      flags: --cwd=chdir -F|--filter= --workspaces:all-packages --env-file= --ignore-scripts -h|--help:no-task
      commands:
        run: *run
        install|i: {effects: *install, when: [{min: 1, effects: no-task}, *no-scripts]}
        test build: no-task
        "*": *script

  turbo:
    format: package.json
    files: *package
    workspace_files: *workspace
    upward: true
    grammar:
      names: lerna
      style: lenient
      flags: -F|--scope|--filter= --cwd=chdir --concurrency= --dry|--dry-run=?:no-task -h|--help:no-task
      commands:
        run: operand-tasks all-packages
        "*": command-task all-packages

  npm-run-all:
    format: package.json
    files: *package
    grammar: {names: npm-run-all2 run-s run-p, style: lenient, effects: operand-tasks, flags: --max-parallel=}

  make:
    format: make
    files: [GNUmakefile, makefile, Makefile]
    variables: {MAKE: make, RM: rm -f}
    grammar:
      names: gmake
      style: lenient abbreviate
      flags: >
        -C|--directory=chdir -f|--makefile|--file= -I|--include-dir= -o|--old-file= -W|--what-if= -E|--eval= -j|--jobs=?
        -l|--load-average=? -O|--output-sync=? -n|--just-print|--recon|--dry-run:dry-run -q|--question:dry-run
        -t|--touch:dry-run -h|--help:no-task -v|--version:no-task
      effects: operand-tasks

  just:
    format: just
    files: [justfile, Justfile, JUSTFILE, .justfile]
    upward: true
    grammar:
      style: lenient ordered
      effects: operand-tasks
      flags: >
        -f|--justfile|--file= -d|--working-directory= --set=text,text --no-deps:no-hooks --color= --dotenv-filename=
        -E|--dotenv-path= --shell= --shell-arg= --tempdir= -n|--dry-run:no-task -l|--list:no-task -s|--show:no-task
        --summary:no-task --dump:no-task --json:no-task --evaluate:no-task --variables:no-task --groups:no-task
        --usage:no-task --fmt:no-task --init:no-task --choose:no-task --completions:no-task --man:no-task
        --changelog:no-task -e|--edit:no-task -c|--command:no-task -g|--global-justfile:no-task -h|--help:no-task
        -V|--version:no-task

  git:
    format: git-config
    files: [/etc/gitconfig, ~/.config/git/config, ~/.gitconfig]
    grammar:
      style: lenient
      flags: -C=chdir -c= --git-dir= --work-tree= --namespace=
      commands: {"*": *script}

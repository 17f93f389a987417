checked: git 2.56.0, its manual 2.39.5
names: hub
style: abbreviate
effects: read-only
leading-flags: >
  -C=chdir -c= --git-dir=list:changes --work-tree=list:changes --namespace= --bare --config-env=:runs-code
  --exec-path=?:runs-code -P|--no-pager --paginate --no-optional-locks --literal-pathspecs --no-replace-objects
  --no-advice --no-lazy-fetch -h|--help -v|--version
when:
  # Most settings can name a program to run.
  - flag: -c
    other: '(?i)(color\..*|advice\..*|user\.(name|email)=.*|core\.(quotepath|abbrev|autocrlf)=.*|core\.pager=(cat)?|(commit|tag)\.gpgsign=false|log\.(date|decorate)=.*|diff\.(renames|algorithm|noprefix)=.*)'
    effects: runs-code
  - {flag: -c, value: '(?is)alias\..*', effects: hides-code}

x-diff: &diff >
  -C|--find-copies=? -c|--combined -p|-u|--patch -M|--find-renames=? -B=? -U|--unified=? -S= -G= -O=use -I= -l=
  --stat=? --numstat --shortstat --name-only --name-status -s|--no-patch --quiet --cached --text --color=? --word-diff=?
  --diff-filter= --src-prefix= --dst-prefix= --line-prefix= --output=write --ext-diff:runs-code
  --patch-with-stat --patch-with-raw --binary --check -W|--function-context --color-words=? --word-diff-regex=
  --cc --dd -m --remerge-diff --diff-merges=
# Each of these shows lines of the files, whatever else is asked for.
x-patch: &patch >
  -p -U -c -W --word-diff --word-diff-regex --color-words --patch-with-stat --patch-with-raw --binary --check
  --cc --dd -m --remerge-diff --diff-merges
x-log: &log >
  -n|--max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep= --date= --format=?
  --pretty=? --exclude= --glob= --encoding= -L=revision --show-signature:runs-code
x-names-only: &names-only {flag: --stat --numstat --shortstat --name-only --name-status -s --quiet, without: *patch, operands: text...}
x-whole-tree: &whole-tree '\.\.?(/\.\.?)*/?\*?|:/\.?|:\(top\)\.?|\*+|:[!^].*|:\(exclude\).*'
x-refs: &refs >
  -l|--list --contains=? --no-contains=? --merged=? --no-merged=? --points-at= --sort= --format= --color=? --column=?
  -i|--ignore-case

commands:
  # Reading
  ? >
    describe name-rev show-ref show-branch for-each-ref ls-tree cherry count-objects
    check-ignore check-attr check-mailmap check-ref-format verify-pack version patch-id
  : {style: numeric, effects: read-only}
  var: {effects: read-only, flags: -l:may-print-secrets}
  status:
    effects: read-only
    flags: -v|--verbose
    when: [{flag: -v, operands: read..., default: .}] # it adds the staged changes
  merge-base: {effects: read-only, flags: -a|--all --octopus --independent --is-ancestor --fork-point, output: hash}
  rev-parse:
    effects: read-only
    flags: --git-path=list --show-toplevel --verify -q|--quiet --short=? --abbrev-ref=? --symbolic --symbolic-full-name
    when:
      - {flag: --show-toplevel, max: 0, output: top}
      # It repeats a word that names no commit, unless told to verify it.
      - {first: '(HEAD|@)([~^]\d*)*', max: 1, without: &names --show-toplevel --abbrev-ref --symbolic --symbolic-full-name --, output: hash}
      - {flag: --verify --short, min: 1, max: 1, without: *names, output: hash}
  ls-files: {effects: read-only, flags: -c|--cached -x|--exclude= -X|--exclude-from=use}
  help: {effects: read-only, flags: -a|--all -g|--guides -c|--config}
  fsck: {effects: read-only, flags: --lost-found:changes}
  diff diff-index diff-files diff-tree range-diff:
    style: numeric
    effects: read-only
    flags: [*diff, --no-index]
    operands: revision...
    default: .
    when: [*names-only, {flag: --no-index, operands: read/**...}]
  show:
    style: numeric
    effects: read-only
    flags: [*diff, *log]
    operands: revision...
    default: .
  shortlog:
    style: numeric
    effects: read-only
    flags: [*log, '-n|--numbered -s|--summary -e|--email -c --committer=? -w=? --group= --output=write']
  log whatchanged rev-list:
    style: numeric
    effects: read-only
    flags: [*diff, *log]
    when: [{flag: *patch, operands: revision..., default: .}]
  blame annotate:
    effects: read-only
    flags: -L= -C|--find-copies=? -M=? -c|--annotate -S=read --contents=read --ignore-revs-file=read --date= --output=write
    operands: revision...
  cat-file:
    effects: read-only
    flags: --filter= --filters:runs-code --batch=?:may-print-secrets --batch-command=?:may-print-secrets --batch-check=?
    operands: revision...
  grep:
    style: numeric
    effects: read-only
    flags: >
      -e= -f=read -A|--after-context= -B|--before-context= -C|--context= -c|--count -m|--max-count= --max-depth=
      --threads= --no-index --untracked -O|--open-files-in-pager=?:runs-code
    operands: text revision...
    default: .
    when:
      - {flag: -e -f, operands: revision...}
      - {flag: --no-index --untracked, recursive: true}
  hash-object:
    effects: read-only
    flags: -t= --stdin --no-filters -w:changes
    operands: use...
    when: [{flag: -w, operands: read...}]
  archive:
    effects: read-only
    flags: --format= --prefix= -v|--verbose -l|--list -o|--output=write --add-file=read --remote=:downloads --exec=:runs-code
    operands: text read...
    default: .

  # Reading or changing, by their arguments
  branch:
    effects: read-only
    flags:
      - *refs
      - >
        -a|--all -r|--remotes -v|--verbose -q|--quiet --show-current --abbrev=? -f|--force -t|--track:changes
        --track=?:changes -d|--delete:changes -D:discards-work -m|--move:changes -M:changes -c|--copy:changes -C|--force-copy:changes
        -u|--set-upstream-to=:changes --unset-upstream:changes --edit-description:changes
    when:
      - {min: 1, without: -l --contains --no-contains --merged --no-merged, effects: changes}
      - {all: -d -f, effects: discards-work}
  tag:
    effects: read-only
    flags:
      - *refs
      - -n=? -v|--verify -d|--delete -a|--annotate -s|--sign -f|--force -m|--message= -F|--file=read
    when:
      - {min: 1, without: -l -n -v --contains --no-contains --merged --no-merged, effects: changes}
      - {flag: -d -a -s -f -m -F, effects: changes}
  config:
    effects: read-only
    flags: >
      -l|--list --get --get-all --get-regexp --get-urlmatch --global --system --local --worktree --show-origin
      --show-scope --name-only --includes --all --regexp --bool --int --path -z|--null --type= --default= -f|--file=read
      -e|--edit:changes --add:changes --unset:changes --unset-all:changes --replace-all:changes
      --rename-section:changes --remove-section:changes
    style: ordered
    operands: text...
    commands:
      get: {style: -ordered, effects: read-only}
      list: {style: -ordered, effects: read-only, when: [{without: --name-only, effects: may-print-secrets}]}
      set unset edit rename-section remove-section: changes
    when:
      - {min: 2, without: --get --get-all --get-regexp --get-urlmatch, effects: changes}
      - {max: 1, operand: '(?i).*(token|password|secret|extraheader|smtppass).*', effects: prints-secrets}
      # A token can be in a header, a helper's command or a rewritten address.
      - {flag: -l, without: --name-only, effects: may-print-secrets}
      - {max: 1, operand: '(?i)(http|url|credential\..+\.helper)\b.*', effects: may-print-secrets}
      - flag: --get-regexp --regexp --get-urlmatch
        without: --name-only
        other-operand: '\^?(alias|user|branch|core|color|diff|merge|pull|push|init|remote|submodule)[\w.*\\$-]*'
        effects: may-print-secrets
  remote:
    effects: read-only
    flags: -v|--verbose
    commands:
      show get-url: {effects: read-only, flags: -n --push --all, when: [{operand: '.*[:/].*', effects: downloads}]}
      add rename remove|rm set-url set-head set-branches prune update: changes
  stash:
    effects: changes
    flags: -u|--include-untracked -a|--all -k|--keep-index -q|--quiet -m|--message= --index
    operands: text...
    commands:
      list show: {style: numeric, effects: read-only, flags: [*diff, *log], operands: revision..., default: .}
      push save pop apply branch create store: changes
      drop clear: discards-work
  reflog:
    style: numeric
    effects: read-only
    flags: [*diff, *log]
    operands: text...
    commands:
      show list exists: read-only
      write: changes
      expire delete drop: discards-work
  worktree:
    commands:
      list: read-only
      add: {effects: changes, flags: -b= -B= -d|--detach -f|--force -q|--quiet --track --checkout --lock}
      move lock unlock prune repair: changes
      remove: {effects: changes, flags: -f|--force:discards-work}
  submodule:
    effects: read-only
    flags: -q|--quiet --cached --recursive
    commands:
      status summary: read-only
      update: {effects: changes, flags: --init --recursive --remote -q|--quiet --depth= -j|--jobs= -f|--force:discards-work}
      add init sync set-url set-branch absorbgitdirs: changes
      deinit: {effects: changes, flags: -f|--force:discards-work --all}
      foreach: {effects: changes, operands: shell-words}
  notes:
    effects: read-only
    flags: --ref=
    commands:
      list show get-ref: read-only
      add append copy edit merge remove prune: {effects: changes, flags: -m|--message= -F|--file=read}
  bisect:
    commands:
      log terms: read-only
      start good bad new old skip reset replay visualize view: changes
      run: {effects: changes, operands: command}
  bundle:
    commands:
      verify list-heads: {effects: read-only, flags: -q|--quiet, operands: use text...}
      create: {effects: changes, operands: write text...}
      unbundle: changes
  sparse-checkout:
    commands:
      list: read-only
      init set add reapply disable: changes
  rerere:
    commands:
      status diff remaining: read-only
      clear forget gc: changes
  lfs:
    commands:
      status ls-files env version: read-only
      install uninstall track untrack fetch pull push pre-push checkout lock unlock prune migrate: changes
  symbolic-ref: {effects: read-only, flags: --short -q|--quiet -d|--delete:changes, when: [{min: 2, effects: changes}]}

  # Editing
  add|stage:
    effects: edits
    flags: >
      -A|--all -u|--update -N|--intent-to-add -f|--force -v|--verbose -p|--patch --renormalize --ignore-errors --chmod=
      -n|--dry-run:dry-run
    # It copies a file into the repository, from where a push sends it.
    operands: read...
    when: [{flag: -f, recursive: true}] # ignored files go in too
  commit:
    effects: edits
    flags: >
      -m|--message= -F|--file=read -t|--template=read -a|--all -q|--quiet -v|--verbose -s|--signoff -S|--gpg-sign=?
      -C|--reuse-message= -c|--reedit-message= -e|--edit -o|--only -i|--include --author= --date= --fixup= --squash=
      --trailer= --cleanup= --allow-empty --allow-empty-message --amend:changes -n|--no-verify:changes
    operands: read...
  mv: {effects: edits, flags: -f|--force:changes -k -v|--verbose, operands: move... destination}
  rm:
    effects: edits
    flags: -r -q|--quiet --cached --ignore-unmatch -f|--force -n|--dry-run:dry-run
    operands: delete...
    when:
      - {flag: -r, recursive: true}
      - {flag: -f, without: --cached, effects: discards-work}
      - {flag: --cached -n, operands: list...}
  apply: {effects: changes, flags: --check --stat --apply -R|--reverse -p= -C|--context=, operands: read...}

  # Discarding
  reset:
    effects: changes
    flags: --soft --mixed --keep -q|--quiet -p|--patch --merge:discards-work --hard:wipes-work
  clean:
    effects: discards-work
    flags: -d -x -X -q|--quiet -i|--interactive -e|--exclude= -f|--force:wipes-work -n|--dry-run:dry-run
    when: [{flag: -c, value: '(?i)clean\.requireForce=.*', effects: wipes-work}]
  checkout:
    effects: changes checks-out
    flags: >
      -b= -B= --orphan= -t|--track --track=? -d|--detach -q|--quiet -m|--merge --guess --conflict= --recurse-submodules=?
      -U|--unified= --ours --theirs -p|--patch:discards-work --pathspec-from-file=use:discards-work -f|--force:wipes-work
    operands: list... -- write...
    when:
      - {flag: -- --ours --theirs, min: 1, effects: discards-work}
      - {min: 2, without: -b -B --orphan -t --track, effects: discards-work}
      - {operand: '.*(/|\.[a-zA-Z]{2,5}|\.[ch])', without: -b -B --orphan -t --track -d, effects: discards-work}
      - {operand: *whole-tree, effects: wipes-work}
  restore:
    effects: changes checks-out
    flags: -s|--source= -S|--staged -W|--worktree -p|--patch -q|--quiet --ours --theirs --pathspec-from-file=use
    when:
      - {without: -S, effects: discards-work, operands: write...}
      - {flag: -W, effects: discards-work, operands: write...}
      - {without: -S -p, operand: *whole-tree, effects: wipes-work}
      - {flag: -W, without: -p, operand: *whole-tree, effects: wipes-work}
  switch:
    effects: changes
    flags: -c|--create= -C|--force-create= --orphan= -d|--detach -q|--quiet -f|--force|--discard-changes:wipes-work
  checkout-index:
    effects: changes
    flags: -a|--all -f|--force:discards-work --prefix=
    when: [{all: -a -f, without: --prefix, effects: wipes-work}]
  read-tree: {effects: changes, flags: -u -m --reset, when: [{all: -u --reset, effects: wipes-work}]}
  update-ref: {effects: changes, flags: -m= -d:discards-work}
  gc: {effects: changes, flags: '--prune=?', when: [{flag: --prune, value: now|all, effects: discards-work}]}
  filter-branch filter-repo: discards-work

  # Remotes
  push:
    effects: changes
    flags: >
      -u|--set-upstream --all --tags --follow-tags --atomic -q|--quiet -v|--verbose -o|--push-option= --repo= --no-verify
      --force-with-lease=? --force-if-includes -f|--force:force-pushes --mirror:force-pushes
      -d|--delete:destroys-remote --prune:destroys-remote --exec|--receive-pack=:runs-code
      -n|--dry-run:dry-run,runs-code
    when:
      - {operand: '\+.+', effects: force-pushes}
      - {operand: ':.+', effects: destroys-remote}
      - &address {first: 'https?://.*', operands: url text...}
  fetch pull:
    effects: downloads
    flags: >
      --upload-pack=shell -q|--quiet -v|--verbose --all -p|--prune -t|--tags --depth= --unshallow --ff-only -r|--rebase=?
      --edit --autostash
    when: [*address]
  ls-remote:
    effects: downloads
    flags: --upload-pack=shell --heads -b|--branches -t|--tags --refs --symref --exit-code
    when: [*address]
  request-pull: {effects: downloads, flags: --upload-pack=shell, when: [*address]}
  clone:
    effects: downloads
    flags: -b|--branch= --depth= -o|--origin= -c|--config= -u|--upload-pack=shell
    operands: text create
    when: [{first: 'https?://.*', operands: url create}]
  send-email: publishes
  credential credential-*: {effects: changes, when: [{operand: fill|get, effects: prints-secrets}]}

  # Other changes
  rebase: {effects: changes, flags: -x|--exec=shell --onto= -C|--context= -q|--quiet -v|--verbose --continue --autostash}
  merge:
    effects: changes
    flags: -m|--message= -e|--edit --ff --ff-only --commit --squash --continue -q|--quiet -v|--verbose
  cherry-pick revert: {effects: changes, flags: -e|--edit -n|--no-commit --continue}
  difftool mergetool: {effects: runs-code, flags: -x|--extcmd=shell}
  ? >
    init am format-patch update-index repack prune pack-refs maintenance replace subtree
    write-tree commit-tree merge-tree merge-file mktag mktree daemon instaweb
  : changes

x-diffs: &diffs >
  --diff-algorithm= --no-renames --ignore-submodules=? --full-index -R --find-copies-harder --pickaxe-all --raw --summary
  --indent-heuristic --minimal --patience --histogram --anchored= --compact-summary -X=? --dirstat=? --cumulative
  --dirstat-by-file=? --submodule=? --color-moved=? --color-moved-ws= --rename-empty --ws-error-highlight= -D
  --irreversible-delete --find-object= --pickaxe-regex --relative=? --ignore-cr-at-eol --ignore-space-at-eol -b
  --ignore-space-change -w --ignore-all-space --ignore-blank-lines --inter-hunk-context= --no-prefix --default-prefix
  --ita-invisible-in-index --output-indicator-new= --output-indicator-old= --output-indicator-context= --abbrev=? -a -z
  --stat-width= --stat-name-width= --stat-graph-width= --stat-count= --break-rewrites=? --exit-code --no-textconv -t -r
x-revisions: &revisions >
  --all --branches=? --tags=? --remotes=? --not --reflog --alternate-refs --single-worktree --ignore-missing --bisect
  --stdin --exclude-hidden= --first-parent --exclude-first-parent-only --merges --min-parents= --max-parents=
  --no-min-parents --no-max-parents --since-as-filter= --grep-reflog= --invert-grep --all-match -i --regexp-ignore-case
  --basic-regexp -E --extended-regexp -F --fixed-strings -P --perl-regexp --remove-empty --cherry --cherry-mark
  --cherry-pick --left-only --right-only --left-right -g --walk-reflogs --merge --boundary --simplify-by-decoration
  --show-pulls --full-history --dense --sparse --simplify-merges --ancestry-path=? --date-order --author-date-order
  --topo-order --reverse --no-walk=? --do-walk --oneline --abbrev-commit --expand-tabs=? --notes=? --standard-notes
  --relative-date --parents --children --graph --show-linear-break=? --no-diff-merges --combined-all-paths --decorate=?
  --clear-decorations --decorate-refs= --decorate-refs-exclude= --source --mailmap --use-mailmap --full-diff --log-size
  --follow -q
plain-flags:
  log, show, whatchanged, reflog, reflog show, stash list, stash show, rev-list: [*diffs, *revisions]
  shortlog: *revisions
  diff, diff-index, diff-files, diff-tree, range-diff: [*diffs, --merge-base]
  diff: --staged --base --ours --theirs -q
  diff-tree: --root --stdin --always -v --pretty=? --format=? --no-commit-id --oneline
  range-diff: --notes=? --creation-factor= --dual-color --left-only --right-only
  rev-list: >
    --count --objects --objects-edge --disk-usage=? --unpacked --object-names --max-age= --min-age= --in-commit-order
    --header --commit-header --timestamp
  stash show: --include-untracked --only-untracked
  reflog delete, reflog expire: -n
  blame, annotate: >
    --incremental -b --root --show-stats -f --show-name -n --show-number -p --porcelain --line-porcelain -t -l -s -e
    --show-email -w --ignore-rev= --color-lines --color-by-age --abbrev=? --diff-algorithm= --since= --first-parent
  cat-file: -t -s -e -p -Z --buffer --follow-symlinks --unordered --mailmap --use-mailmap
  check-attr: -a --all --cached --stdin -z --source=
  check-ignore: -q --quiet -v --verbose -n --non-matching --stdin -z --index
  check-ref-format: --branch --normalize --allow-onelevel --refspec-pattern
  cherry: -v --verbose --abbrev=?
  count-objects: -v --verbose -H --human-readable
  describe: >
    --all --tags --long --always --contains --first-parent --exact-match --abbrev=? --candidates= --match= --exclude=
    --dirty=? --broken=? --debug
  for-each-ref: >
    --format= --sort= --count= --exclude= --points-at= --merged= --no-merged= --contains= --no-contains= --ignore-case
    --omit-empty --color=? -s --shell -p --perl --python --tcl --stdin --start-after= --include-root-refs
  fsck: >
    -v --verbose --root --tags --unreachable --dangling --cache --reflogs --full --connectivity-only --strict --progress
    --name-objects --references
  grep: >
    --cached --exclude-standard -v --invert-match -i --ignore-case -w --word-regexp -a --text -I -r --recursive -E
    --extended-regexp -G --basic-regexp -F --fixed-strings -P --perl-regexp -n --line-number --column -h -H --full-name -l
    --files-with-matches --name-only -L --files-without-match -z --null -o --only-matching --color=? --break --heading -p
    --show-function -W --function-context --and --or --not --all-match -q --quiet
  ls-files: >
    -z -t -v -f -d --deleted -m --modified -o --others -i --ignored -s --stage -k --killed -u --unmerged --directory --eol
    --empty-directory --resolve-undo --exclude-standard --full-name --recurse-submodules --error-unmatch --with-tree=
    --abbrev=? --debug --deduplicate --sparse --format=
  ls-tree: -d -r -t -z -l --long --name-only --name-status --object-only --full-name --full-tree --format= --abbrev=?
  name-rev: --all --tags --always --name-only --refs= --exclude= --undefined
  patch-id: --stable --unstable --verbatim
  rev-parse: >
    --all --not --branches=? --tags=? --remotes=? --glob= --exclude= --revs-only --no-revs --flags --default= --prefix= --sq
    --disambiguate= --local-env-vars --path-format= --git-dir --git-common-dir --absolute-git-dir --shared-index-path
    --show-superproject-working-tree --is-inside-git-dir --is-inside-work-tree --is-bare-repository
    --is-shallow-repository --show-cdup --show-prefix --show-object-format=? --show-ref-format --since= --until=
  show-branch: >
    -a --all -r --remotes --color=? --more=? --list --name --current --sha1-name --merge-base --independent --topo-order
    --date-order --topics --sparse -g=? --reflog=?
  show-ref: --tags --branches --heads --head --exists --verify -d --dereference -s=? --hash=? --abbrev=? -q --quiet
  status: >
    -s --short -b --branch --long --porcelain=? -z --null --show-stash --ahead-behind -u=? --untracked-files=? --ignored=?
    --ignore-submodules=? --column=? --renames -M=? --find-renames=?
  lfs status, lfs ls-files: --porcelain --json -l --long -s --size -n --name-only -a --all
  verify-pack: -v --verbose -s --stat-only
  version: --build-options
  worktree list: -v --verbose --porcelain -z --expire=
  pull: --ff

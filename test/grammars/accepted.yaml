# Where the check is wrong, and why. An entry is a problem's subject; * stands for any text. One that matches no problem fails.

The help is misread, and the grammar is right:
  - curl -h
  - diff -[CU]
  - find -regextype
  - gh auth setup-git --hostname
  - git stash save -k
  - join -j[12]
  - mapfile -[ns]
  - pnpm list --depth
  - psql -P
  - rsync -[ef]
  - rustc --print
  - taskset --cpu-list
  - cmake -E
  - mktemp -p

The value is optional, which the help does not show:
  - aws s3 cp --sse
  - az configure --list-defaults
  - git gc --prune
  - git log -U
  - kubectl * --dry-run
  - xargs --max-lines

It is a flag only when it is the one word:
  - echo --help
  - echo --version

The completion data is wrong:
  - aws --version
  - bat --style
  - gradle *-Dorg.gradle.*
  - gradle *-I
  - scutil -w
  - stripe trigger --stripe-account

It takes a value, by the getopt string in FreeBSD's source, which macOS shares:
  - grep -C

The file's content is not shown, or the role is on the flag's second value:
  - ag --ignore*
  - bat --file-name
  - diff -S
  - jq --rawfile
  - realpath --relative-*
  - sed -e

The flag has another name there, and is read the same way or more strictly:
  - auth0 apps create --reveal
  - base64 -i
  - eslint -c
  - git diff-files -c
  - git stash show -u
  - grep -[zZ]
  - just -e
  - mktemp -t
  - ninja -LE
  - zig build -Drelease-*
  - pip search --index
  - rsync --del
  - uv pip show -f

It is a switch only in this command, which has no flag that it could hide:
  - az account management-group show -r
  - az containerapp env certificate list -p
  - az iot central device-template list -c

The command is never allowed, and the flag has no effect on what is asked:
  - aws autoscaling terminate-* --instance-id
  - aws * delete-* --*
  - az * create -*
  - az * delete -*
  - az * download -of
  - az * upload -f
  - az * --su
  - az bot prepare-publish --version
  - az sphere get-support-data -of
  - conda clean -p
  - docker?compose create --pull
  - gh codespace create -b
  - gh issue develop -b
  - gh pr merge -t
  - gh project close -t
  - kubectl expose -l
  - pnpm * -[PD]
  - yarn * -[DEP]

The subcommand does what its parent does:
  - asdf list all
  - fastly stats *
  - flyctl help *
  - flyctl status instance
  - gcloud *quotas info *
  - gcloud *topic *
  - helm show all
  - helm show chart
  - helm show crds
  - helm show readme
  - helm show values
  - nats * report *
  - velero describe *
  - velero get *

It runs the project, as any other word there would:
  - gradle build
  - gradle buildEnvironment
  - gradle check
  - gradle clean
  - gradle dependenc*
  - gradle help
  - gradle projects
  - gradle properties
  - gradle run
  - gradle tasks
  - gradle test
  - pnpm exec
  - pnpm start
  - yarn exec
  - yarn run
  - yarn workspace
  - sam local *
  - zig build *install
  - zig build run
  - zig build test

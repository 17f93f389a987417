#!/bin/bash
# Writes undo-home.tar.gz and undo-list.json, with the programs of the release a745a97: write-undo-home.sh FOLDER_OF_PROGRAMS
set -eu
here=$(cd "$(dirname "$0")" && pwd)
programs=$(realpath "$1")
HOME=$(mktemp -d /var/tmp/release.XXXXXX)
export HOME PATH="$programs:/usr/bin:/bin" GIT_CONFIG_NOSYSTEM=1
unset TTW_HOME
trap 'ttw-guard stop; rm -rf "$HOME"' EXIT
mkdir -m 700 ~/.ttw
echo '{"preset": "develop", "undo": {"retentionDays": 0, "maxFileMB": 1}}' >~/.ttw/config.json
mkdir ~/project
cd ~/project
git init -q --template= -b main
git config user.name test
git config user.email test@example.test
mkdir src data empty node_modules
printf 'data/\nnode_modules/\n' >.gitignore
seq 1 20 >src/main.txt
echo committed >notes.md
git add .
git commit -qm first
echo uncommitted >>notes.md
echo rows >data/app.db
echo private >key.txt
chmod 600 key.txt
ln -s notes.md link
echo dependency >node_modules/x.js
truncate -s 2M data/large.bin

# call SESSION ID COMMAND announces a command, runs it and ends the turn.
call() {
	printf '{"session_id":"%s","tool_use_id":"%s","cwd":"%s","tool_name":"Bash","tool_input":{"command":"%s"}}' "$1" "$2" "$PWD" "$3" |
		ttw-hook --agent claude >/dev/null
	bash -ec "$3"
	echo "{\"session_id\":\"$1\"}" | ttw-hook --ended
}
call one edit 'sed -i s/^3$/three/ src/main.txt'
call one delete 'rm data/app.db key.txt link; rmdir empty'
echo mine >mine.txt
call two commit 'git commit -qm second src/main.txt'
call two undone 'echo lost >notes.md'
ttw-guard undo --yes
call two create 'mkdir docs; echo new >docs/new.md'
ttw-guard undo --json >"$here/undo-list.json"
ttw-guard stop
tar -C ~ --owner=0 --group=0 --numeric-owner --hard-dereference --exclude='*.lock' -czf "$here/undo-home.tar.gz" .ttw/config.json .ttw/undo .ttw/audit project

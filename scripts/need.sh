#!/bin/sh
# need.sh PROGRAM...: installs the missing programs on Debian as root, and elsewhere says what to install.
set -eu

found() {
	if [ "$1" = chromium ]; then
		command -v chromium || command -v chromium-browser || ls /Applications/Chromium.app
	elif [ "$1" = initdb ]; then
		[ "$(uname)" != Linux ] || command -v initdb || ls /usr/lib/postgresql/*/bin/initdb
	elif [ "$1" = bwrap ] || [ "$1" = ip ]; then
		[ "$(uname)" != Linux ] || PATH=$PATH:/sbin:/usr/sbin command -v "$1"
	else
		command -v "$1"
	fi
} >/dev/null 2>&1

packages=
for program; do
	found "$program" && continue
	case $program in
	ip) packages="$packages iproute2" ;;
	Xvfb) packages="$packages xvfb" ;;
	ssh-keygen) packages="$packages openssh-client" ;;
	bwrap) packages="$packages bubblewrap" ;;
	initdb) packages="$packages postgresql" ;;
	javac) packages="$packages default-jdk-headless" ;;
	gcc) packages="$packages gcc libc6-dev" ;;
	*) packages="$packages $program" ;;
	esac
done
[ -n "$packages" ] || exit 0

if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
	apt-get update -qq
	# shellcheck disable=SC2086 # one word a package
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
else
	echo "Install these with your package manager, then try again:$packages" >&2
	exit 1
fi

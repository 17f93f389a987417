#!/bin/sh
# An older AppArmor cannot read the profile, and does not need it.
set -e
profiles="$DPKG_ROOT/etc/apparmor.d"
[ -e "$profiles/abi/4.0" ] || exit 0
ln -sf /usr/share/ttw/apparmor "$profiles/ttw"
if [ -z "$DPKG_ROOT" ] && aa-enabled --quiet 2>/dev/null; then
	apparmor_parser --replace "$profiles/ttw" || echo "ttw: cannot load $profiles/ttw, so the sandbox may not start" >&2
fi

#!/bin/sh
# dpkg and rpm also run this in an upgrade, after which the profile is still there.
[ -e "$DPKG_ROOT/usr/share/ttw/apparmor" ] || rm -f "$DPKG_ROOT/etc/apparmor.d/ttw"

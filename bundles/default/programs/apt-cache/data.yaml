# Queries Debian's package lists.
flags: -n|--names-only -f|--full --installed --recurse
commands: {search show showpkg showsrc policy depends rdepends madison pkgnames stats: read-only}

package ttw.box

import data.ttw.lib

# METADATA
# description: The fetch goes to a package registry, a built-in one or one that the user's own settings name.
# scope: document
is_registry if input.registry

is_registry if lib.on_site(input.url, data.box.registries)

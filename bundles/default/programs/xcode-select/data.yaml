# Xcode's active tools.
flags: -p|--print-path:read-only -v|--version:read-only

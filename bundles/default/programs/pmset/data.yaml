# macOS power settings.
flags: -g:read-only

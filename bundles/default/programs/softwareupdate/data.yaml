# macOS updates.
flags: -l|--list:read-only --history:read-only -R|--restart:disrupts-system

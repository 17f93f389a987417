# Regular expressions for inline Python, JavaScript, Ruby and Perl that plainly destroys.

# Calls that delete a tree, or a file by an absolute path outside temp.
deletes:
  - \b(rmtree|removedirs|remove_tree)\s*\(
  - \bFileUtils(\.|::)(rm_rf?|remove_dir|remove_entry)
  - \b(rm|rmdir)(Sync)?\s*\(.*recursive['"]?\s*:\s*true
  - \brimraf(\.sync|Sync|['"]\))?\s*\(
  - \b(os\.remove|unlink(Sync)?|rmSync|File\.delete)\s*\(?\s*['"](~|/(etc|home|root|usr|bin|boot|Users)\b)

# Calls that start a process, and commands that are destructive as a string or as a list of words.
spawns:
  - \b(system|popen|exec|execSync|execFileSync|execFile|spawn|spawnSync|qx)\b
  - \b(subprocess|child_process|Open3)\b
  - "`|%x"
commands:
  - \brm['", ]+(-\w+['", ]+)*(-[a-zA-Z]*[rR]|--recursive)
  - \bgit['", ]+(reset['", ]+--hard|clean['", ]+-[a-z]*f|push\b.*['", ](-f|--force)['", ]|checkout['", ]+--['", ])
  - \bfind\b.*['", ]-delete\b
  - \b(mkfs|wipefs|shred)\b|\bof=/dev/[a-z]*(sd|nvme|disk)

# Calls that open a file, whose name is the last group.
opens: (?:open|readFile(?:Sync)?|read|readlines|Path|expanduser|file_get_contents)\s*\(?\s*['"]([^'"\n]+)['"]

prints_environment:
  - \b(p?print|dumps)\(\s*(dict\()?os\.environ\s*\)
  - \b(log|stringify)\(\s*process\.env\s*[,)]|^\s*process\.env\s*$
  - \b(pp?|puts) ENV(\.to_h|\.inspect)?\s*($|;)

# Calls that print one variable, whose name is the last group.
prints_variable: (?:\b(?:print|log|puts)[ (]\s*|^)(?:os\.environ(?:\.get\(|\[)|os\.getenv\(|process\.env[.\[]|ENV\[)['"]?(\w+)(?:['"][\])])?\s*(?:[),;]|$)

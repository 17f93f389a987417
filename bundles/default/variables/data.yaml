# The name of a variable that probably holds a secret.
secret: (?i)(^|_)(TOKEN|SECRETS?|PASS(WORD|WD|PHRASE)?|CREDENTIALS?|(API|ACCESS|PRIVATE|SIGNING|MASTER)_?KEY|DSN|PAT|JWT|WEBHOOK_URL)($|_)|(_KEY|_PWD|_AUTH|PASSWORD|SECRET|TOKEN|(DATABASE|DB|REDIS|MONGO(DB)?)_UR[IL])$

# These are no secret, even after a secret file was sourced.
public: [HOME, PWD, OLDPWD, PATH, USER, SHELL, LANG, TERM, TMPDIR, RANDOM, "?", "#", "$", "!"]

# Programs that take a value without printing it.
silent_programs: [":", test, export, local, declare, readonly, unset, "true", "false"]

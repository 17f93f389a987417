# How a secret is told from other text: by the rules, in the audit log, and in what the browser shows to a model.

# A name is read as its words in lower case, so apiKey, api-key and API_KEY are all "api key".
names:
  # Secret wherever they stand.
  words: [pass, pwd, pw, passcode, otp, totp, cvv, cvc, cvn, csc, pin, ssn, jwt, bearer, authorization, cookie,
          credential, credentials, csrf, xsrf, iban, mnemonic,
          api key, access key, private key, signing key, license key, master key, encryption key, auth key, account key,
          subscription key, app key, application key, functions key, session key, session id, session state,
          card number, card num, card no, card code, card exp, cc number, cc num, cc no, cc exp, credit card, debit card,
          security code, verification code, authentication code, auth code, access code, recovery code, backup code,
          recovery codes, backup codes, api keys,
          time code, mfa code, 2fa code, sms code, code verifier, client assertion, saml response, amz signature,
          goog signature, seed phrase, recovery phrase, social security, x auth]
  # The same, and also at the end of a run-together word, as in PGPASSWORD.
  endings: [password, passwd, passphrase, secret, token, apikey, accesskey, privatekey, signingkey, masterkey,
            sessionid, sessid, cardnumber, ccnumber]
  # A name that ends in one of these describes a secret, and its value is not masked: token_type, password_file.
  describing: [type, types, name, names, id, count, length, len, size, limit, url, uri, file, path, dir, stdin, expires,
               expiry, expiration, ttl, at, in, endpoint, policy, hint, label, field, required, enabled, mode, method,
               methods, rate, usage, version, format, error, status, prefix, strength, helper, arn, ref, source]
  # Secret only as the last word of a variable: STRIPE_KEY, but not the field sort_key.
  variables: [key, auth, pat, dsn, webhook, secrets]
  # Variables that hold an address with a secret in it. Printing one asks; the log masks just that part.
  addresses: [database url, database uri, db url, db uri, redis url, redis uri, mongo url, mongo uri, mongodb url,
              mongodb uri, webhook url]
  # A name that ends in one of these only marks a place in a list.
  public: [page token, next token, paging token, pagination token, continuation token, cursor token, sync token, delta token]
  # Secret as a parameter of an address, unless the value is words or a short code; elsewhere, if it is long and random.
  parameters: [code, key, sig, signature, auth, session, sid, ticket, assertion]
  # Secret as the last word of a name, if the value looks random.
  if_random: [sid, session, auth, access, refresh, ticket, sig, signature, assertion]
  # In the path of an address, a random part that follows one of these is a token.
  links: [reset, recover, recovery, password, verify, verification, confirm, confirmation, activate, activation, invite,
          invites, invitation, invitations, magic, unsubscribe, token]
  # Secret only in the label of a form's field. These are regular expressions.
  labels: ['pass ?(word|wd|code|phrase)', '\b(2 ?fa|mfa)\b', '(digit|time) ?code|secret ?key', '(account|routing) ?(number|num|no)\b',
           '^card$', '^mm yy$', 'passwort|kennwort|contraseña|\bsenha|mot de passe|пароль|密[码碼]|验证码|パスワード|비밀번호']

# In data, such as JSON, what stands under a secret's name may only speak of it. These are regular expressions.
values:
  # The wording of a form's complaint.
  messages:
    - '(?i)^(required|invalid|missing|expired|incorrect)\b[a-z ]*\.?$'
    - '(?i)\b(is|are|has|was) (required|invalid|missing|expired|incorrect|too (short|long|weak|common))\b'
    - "(?i)\\b(must (be|contain|have|include|match)|(not|can't|cannot) be (blank|empty)|(not|n't) match|forgot your)\\b"
  # The names of objects in which any text of several words is a message.
  texts: ['(?i)(error|message|validation|violation|label|placeholder|hint)s?\.']
  # Near one of these, a PIN of six digits is India's postal code.
  postal: ['(?i)(^|[^a-z_])(address(_?line)?|street|city|district|postal|locality|landmark)([^a-z]|$)']

# Where a command takes a secret that no name gives away (`--password X` needs no entry). A command is a word
# of the command line, or a program and a later word.
#   after:    the next word is secret; after a short flag, so is the rest of its word
#   apart:    only the next word is
#   joined:   only the rest of the flag's word is
#   from:     the operands are, from this one on
#   settings: a setting's name is followed by its value
arguments:
  - {commands: [7z, 7za, 7zr, 7zz, rar, unrar], joined: [-p, -hp]}
  - commands: [mysql, mysqladmin, mysqldump, mysqlimport, mysqlshow, mysqlcheck, mysqlpump, mysqlbinlog, mysqlslap,
               mysqlsh, mariadb, mariadb-admin, mariadb-dump, mariadb-import, mariadb-show, mariadb-check]
    joined: [-p]
  - commands: [sshpass, login, mongo, mongosh, mongodump, mongorestore, mongoexport, mongoimport, mongostat, mongotop,
               cqlsh, cypher-shell, mycli, rabbitmqadmin, useradd, usermod, xfreerdp, rdesktop, unar, lsar]
    after: [-p]
  - {commands: [zip, unzip, zipcloak, sqlcmd, bcp, ipmitool, mosquitto_pub, mosquitto_sub], after: [-P]}
  - commands: [ldapsearch, ldapadd, ldapmodify, ldapdelete, ldapmodrdn, ldapcompare, ldapwhoami, ldapexop]
    after: [-w]
  - {commands: [ldappasswd], after: [-w, -a, -s]}
  - {commands: [slappasswd], after: [-s]}
  - {commands: [openssl], apart: [-k, -K, -passin, -passout, -passcerts, -hmac, -macopt, -psk]}
  - {commands: [keytool, jarsigner], after: [-storepass, -keypass, -srcstorepass, -deststorepass, -srckeypass, -destkeypass, -new]}
  - {commands: [ssh-keygen], after: [-N, -P]}
  - {commands: [redis-cli, valkey-cli, keydb-cli], after: [-a, AUTH, auth, requirepass]}
  - {commands: [security add-generic-password, security add-internet-password], after: [-w, -X]}
  - {commands: [security unlock-keychain, security create-keychain, security import], after: [-p, -P]}
  - {commands: [snmpget, snmpset, snmpwalk, snmpbulkwalk], after: [-c, -A, -X]}
  - {commands: [nsupdate, dig], after: [-y]}
  - {commands: [nmcli], after: [password, wifi-sec.psk]}
  - {commands: [gh secret], after: [-b, --body]}
  - {commands: [vault login, bao login, operator unseal, openssl passwd, mkpasswd], from: 1}
  - {commands: [wpa_passphrase, rabbitmqctl add_user, rabbitmqctl change_password, rabbitmqctl authenticate_user], from: 2}
  - {commands: [htpasswd], from: 2}
  - {commands: [git config, config set, configure set], settings: true}

# The flags whose value is USER:PASSWORD, or USER%PASSWORD, in any program.
logins: [-u, -U, --user, --proxy-user, --auth]

# The log leaves out the text that a command puts into a file or a password prompt.
# Programs whose words are the text that they put out, and those that write that text into files themselves:
printers: [echo, printf]
writers: [apply_patch]
# Regular expressions for a command whose input is a file's contents, and for one whose input is a password:
takes_contents: ['(^|[\s/])(tee|sponge)(\s|$)']
takes_password:
  - '(^|[\s/])sudo(\s+-\S+(\s+[^\s-]\S*)?)*?\s+(-[a-zA-Z]*S|--stdin)'
  - '(^|[\s/])(su|chpasswd|passwd|smbpasswd|htpasswd|kinit|cryptsetup|sshpass|secret-tool)(\s|$)'
  - '\s--?(pass\w*[- ](stdin|fd)|with-token)\b'
  - '\s(login|secrets?\s+(set|put|create))(\s|$)'

# The values in secret files and variables are masked wherever they turn up.
known:
  # Values that are no secret under any name.
  plain: [postgres, postgresql, password, password123, changeme, change-me, change_me, development, production, localhost,
          placeholder, undefined, minioadmin, your_api_key, your-api-key, your_password]
  # In a secret file, a name with a word that ends in one of these is a secret's too, if its value has letters and digits.
  endings: [key, keys, pass, pw, pwd, salt, pepper, hmac, creds, sig, passwort, kennwort, senha]
  # Variables that only sound secret.
  public_names: [CLAUDE_CODE_SESSION_ID, CLAUDE_CODE_LAUNCHED_BY_SESSION_IDS, GPG_KEY, GIT_CONFIG_KEY_0, GIT_CONFIG_KEY_1,
                 GIT_CONFIG_KEY_2, GIT_CONFIG_KEY_3, STARSHIP_SESSION_KEY]
  # The last words of names whose values are settings, such as COOKIE_DOMAIN, or ids that look like keys.
  describing: [domain, region, issuer, audience, algorithm, host, hostname, port, provider, backend, driver, engine, store, user,
               username, email, timeout, lifetime, duration, samesite, scope, scopes, id, ids, arn, sha, commit, version, bucket, image]
  # Login files in the home folder.
  home: [.aws/credentials, .netrc, .npmrc, .yarnrc.yml, .pypirc, .git-credentials, .pgpass, .my.cnf, .vault-token, .env,
         .config/gh/hosts.yml, .docker/config.json, .kube/config, .cargo/credentials.toml, .gem/credentials, .m2/settings.xml,
         .gradle/gradle.properties, .terraform.d/credentials.tfrc.json, .cache/huggingface/token, .ssh/id_rsa, .ssh/id_ecdsa,
         .ssh/id_ed25519, .claude/.credentials.json, .codex/auth.json, .gemini/oauth_creds.json]
  # The secret files whose earlier versions are read, before a command that names git. These are git's pathspecs.
  committed: ['*.env', '*.env[._-]*', '*.envrc', '*.dev.vars', '*.npmrc', '*.netrc', '*.pypirc', '*.tfvars', '*secrets.*', '*credentials*']
  # Folders that are not searched for secret files.
  skip: [.git, node_modules, .venv, venv, __pycache__, target, vendor, .next, .cache, .tox, site-packages]

# Where an agent's output cannot be masked, a command that would print a known secret asks. These print more than the files they name.
#   what:    `changed` and `tracked` are the secret files that git has so; `config` is the repository's own settings
#   with:    only with one of these words
#   unless:  not with one of these flags
shown_by:
  - commands: [git diff]
    what: changed
    unless: &no-lines [--stat, --shortstat, --numstat, --name-only, --name-status, --quiet, --no-patch, -s, --summary, --check]
  - {commands: [git show, git format-patch, git grep], what: tracked, unless: *no-lines}
  - {commands: [git log, git stash show, git stash list, git reflog], what: tracked, with: [-p, -u, --patch]}
  - {commands: [git status], what: changed, with: [-v, -vv, --verbose]}
  - {commands: [git remote], what: config, with: [-v, --verbose, get-url, show]}
  - {commands: [git config], what: config, with: [-l, --list, list, --get-regexp, remote.origin.url]}

# Searches that print only the lines that match their first operand, or the values of these flags, unless they have one of those.
searches:
  commands: [grep, rg, git grep]
  patterns: [-e, --regexp]
  unless: [-v, --invert-match, -f, --file, -A, --after-context, -B, --before-context, -C, --context, "-#", -z, --null-data, -U,
           --multiline, --passthru, -F, --fixed-strings]

# The user counts as signed in to a site that has a cookie or a stored key with such a name, or any cookie that is
# hidden from scripts. These are regular expressions.
signed_in:
  names: ['(?i)sess|auth($|[^o])|authoriz|token|jwt|sid($|[^e])|login|logged|remember|identity|oidc|msal|credential|firebaseLocalStorage']
  # Bot checks, load balancers, analytics and forms set these for anybody.
  except: ['(?i)[cx]srf|antiforgery|^(_+cf|cf_|awsalb|awselb|ak_bmsc|bm_|incap_|visid_incap|nlbi_|arraffinity|gclb|bigip|datadome)',
           '(?i)^(_ga|_hj|_pk_|_uet|_dd_|_gr|ph_|amp_|ajs_|mp_|__hs|sentry|optimizely|intercom|_grecaptcha)']

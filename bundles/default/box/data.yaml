# The limits of a contained command. limits.rego joins them with the paths and sites of a policy.yaml.

# Tools' caches, by program. One that is missing is made, if the program is on PATH or the ./file is in the project.
caches:
  sh: [~/.cache]
  sw_vers: [~/Library/Caches, ~/Library/pnpm/store] # macOS
  npm: [~/.npm]
  pnpm: &pnpm [~/.local/share/pnpm/store, ~/.local/state/pnpm]
  ./pnpm-lock.yaml: *pnpm
  yarn: [~/.yarn/berry]
  bun: [~/.bun/install/cache]
  go: [~/go/pkg, ~/.config/go/telemetry]
  cargo: [~/.cargo/registry, ~/.cargo/git]
  mvn: [~/.m2/repository]
  ./mvnw: [~/.m2/repository, ~/.m2/wrapper]
  gradle: &gradle [~/.gradle/caches, ~/.gradle/daemon, ~/.gradle/native, ~/.gradle/wrapper, ~/.gradle/.tmp, ~/.gradle/workers,
                   ~/.gradle/notifications, ~/.gradle/jdks, ~/.gradle/kotlin-profile]
  ./gradlew: *gradle
  bundle: [~/.bundle/cache]
  dotnet: [~/.nuget/packages, ~/.local/share/NuGet]
  mix: [~/.hex/packages]
  dart: [~/.pub-cache/hosted]
  ccache: [~/.ccache]
cache_variables: [XDG_CACHE_HOME, GOCACHE, GOMODCACHE, npm_config_cache, NPM_CONFIG_CACHE, YARN_CACHE_FOLDER, PIP_CACHE_DIR,
                  UV_CACHE_DIR, CARGO_TARGET_DIR, CCACHE_DIR, SCCACHE_DIR, CLAUDE_CODE_TMPDIR]

# A refused change to one of these, or in it, is never why a command has failed.
unimportant: [__pycache__, .package-cache, .package-cache-mutate, .global-cache, .global-cache-journal]

# In a workspace, what runs later outside the sandbox. So do the hook_settings of paths/data.yaml.
protect: [.git/hooks, .git/config.worktree, .git/commondir, .githooks, .ttw, .mcp.json, .github/hooks,
          .claude/hooks, .claude/agents, .claude/skills, .claude/commands, .cursor/mcp.json, .opencode, opencode.json]
# `git init`, `git submodule`, `git worktree` and `husky init` have to make these.
protect_existing: [.git/config, .git/modules/*/config, .git/modules/*/hooks, .git/modules/*/*/config, .git/modules/*/*/hooks,
                   .git/worktrees/*/config.worktree, .git/worktrees/*/commondir, .husky]
# Husky writes this anew at each install.
unprotect: [.husky/_]
# In the home folder, even where write_paths names the folder around them.
protect_home: [.claude, .claude.json, .codex, .gemini, .cursor, .autohand, .copilot, .config/opencode, .gitconfig, .config/git]

git:
  # These bring files to a committed or stashed state, so they may change a protected one.
  checkouts: [checkout, switch, restore, reset, merge, pull, rebase, am, cherry-pick, revert, stash, bisect, sparse-checkout, worktree]
  # pre-commit, lint-staged and lefthook discard unstaged edits while a hook runs, and put them back with this.
  patches: [apply]
  valued_flags: [-C, -c, --git-dir, --work-tree, --namespace, --config-env, --attr-source]
  # The keys of a repository's config that run nothing, in lower case, each with its values. Both are patterns.
  # Left out on purpose: remote.*.push and remote.*.mirror, which can turn a plain push into a forced one.
  config:
    (user|author|committer)\.(name|email)|user\.(signingkey|useconfigonly): .*
    branch\..+\.(remote|pushremote)|remote\.pushdefault|checkout\.defaultremote: '[\w.][\w./-]*'
    branch\..+\.(merge|rebase|[a-z]+-merge-base)|remote\..+\.fetch: '[\w+^][^\s]*'
    branch\..+\.description: (?s).*
    # An address of the form NAME::, or with a scheme that git does not know, starts a helper.
    ((remote|submodule)\..+|lfs)\.(url|pushurl): '(https?|ssh|git|file)://[\w/\[].*|\w[\w.@-]*:[^:/].*|\w[\w.@-]*:/[^/].*|[\w./~][^:\n]*'
    remote\..+\.(tagopt|prune|prunetags|gh-resolved)|submodule\.(active|recurse)|submodule\..+\.(active|branch|ignore|shallow): .*
    submodule\..+\.update: checkout|rebase|merge|none
    merge\..+\.driver: "true"
    commit\.template: '(\.?\w[\w.-]*/)*\.?\w[\w.-]*'
    lfs\.(fetchinclude|fetchexclude|(.+\.)?(locksverify|access)): .*
    core\.(autocrlf|safecrlf|eol|filemode|ignorecase|symlinks|precomposeunicode|longpaths|quotepath|abbrev|whitespace|commentchar): .*
    core\.(bare|sparsecheckout|sparsecheckoutcone|untrackedcache|preloadindex|commitgraph|repositoryformatversion): .*
    extensions\.worktreeconfig|lfs\.repositoryformatversion|init\.defaultbranch|blame\.ignorerevsfile: .*
    (advice|color|column|index|feature|rerere|status|grep)\..+: .*
    pull\.(rebase|ff)|push\.(default|autosetupremote|followtags)|fetch\.(prune|prunetags|writecommitgraph): .*
    merge\.(ff|conflictstyle|log|renames|autostash)|rebase\.(autostash|autosquash|updaterefs)|branch\.(autosetupmerge|autosetuprebase|sort): .*
    diff\.(algorithm|renames|colormoved|noprefix|mnemonicprefix|context|submodule)|log\.(date|decorate|follow|abbrevcommit)|tag\.sort: .*
    (commit|tag)\.gpgsign|commit\.(verbose|cleanup)|gpg\.format|(gc|maintenance)\.auto: .*
  # These may name a folder in the workspace. A relative one starts at the worktree's top, or beside the config.
  folders: {core.hookspath: worktree, core.worktree: config}

# Beside the secret paths.
hide: [~/.ssh, ~/.claude.json, ~/.bash_history, ~/.zsh_history, ~/.Xauthority]
# A ** in a secret path does not look into these. They are large, and the certificates in them are public.
unsearched: [.git, node_modules, site-packages]

registries:
  - registry.npmjs.org
  - registry.yarnpkg.com
  - repo.yarnpkg.com
  - "*.jsr.io"
  - pypi.org
  - files.pythonhosted.org
  - conda.anaconda.org
  - proxy.golang.org
  - sum.golang.org
  - "*.crates.io"
  - "*.rubygems.org"
  - repo.maven.apache.org
  - repo1.maven.org
  - plugins.gradle.org
  - plugins-artifacts.gradle.org
  - repo.packagist.org
  - api.nuget.org
  - repo.hex.pm
  - pub.dev

# A command gets these files with a placeholder for each token, and may reach the registries that they name.
registry_settings:
  tools:
    - {files: [~/.npmrc, ~/.config/pnpm/rc], registry: https://registry.npmjs.org, variable: NPM_CONFIG_USERCONFIG=$file}
    - {files: [~/.yarnrc.yml], registry: https://registry.yarnpkg.com}
    - {files: [~/.yarnrc]}
    - {files: [~/.pypirc]}
    - {files: [~/.config/pip/pip.conf, ~/.pip/pip.conf], variable: PIP_CONFIG_FILE=$file}
    - {files: [~/.config/uv/uv.toml], variable: UV_CONFIG_FILE=$file}
    - {files: [~/.m2/settings.xml], java: true, variable: MAVEN_ARGS=--settings $file}
    - {files: [~/.gradle/gradle.properties], java: true}
    - {files: [~/.cargo/config.toml, ~/.cargo/config, ~/.cargo/credentials.toml, ~/.cargo/credentials]}
  # Patterns for the end of a setting's name. An address and a token belong together if the rest is the same.
  address_key: (npm)?(registry(server)?|repository|(extra-)?index(-url)?|url)
  token_key: npmauth(token|ident)|_authtoken|_auth|_?password|token|^value
  # In a secret file, so is whatever else looks like a secret or has such a name, unless that is a plain one.
  secret_key: key|secret|passphrase
  plain_key: providers?|keyfile
  base64_key: :_password|^_password
  roots_key: cafile|cafilepath|^cert
  proxy_key: proxy|proxies|proxy(host|port|user|password)
  headers: [Authorization, Private-Token, Deploy-Token, Job-Token, X-JFrog-Art-Api]
  system_roots: [/etc/ssl/certs/ca-certificates.crt, /etc/pki/tls/certs/ca-bundle.crt, /etc/ssl/ca-bundle.pem, /etc/ssl/cert.pem]
  # Each gets the proxy's certificate beside those of its own file. With none, it gets the system's, or only the proxy's.
  # Npm's beats a cafile in any of its files, so it gets all that are known.
  roots_variables: {SSL_CERT_FILE: system, CURL_CA_BUNDLE: system, REQUESTS_CA_BUNDLE: system, PIP_CERT: system,
                    CARGO_HTTP_CAINFO: system, GIT_SSL_CAINFO: system, NODE_EXTRA_CA_CERTS: none,
                    npm_config_cafile: all, NPM_CONFIG_CAFILE: all}
  # Only the roots_key is read from these.
  roots_settings: [./.npmrc, /etc/npmrc, /usr/etc/npmrc, /usr/local/etc/npmrc, /opt/homebrew/etc/npmrc]

# The sockets of local databases, which are open as loopback is.
databases: [.s.PGSQL.*, mysql*.sock, mariadb*.sock, redis*.sock, redis*.socket, valkey*.sock, mongodb-*.sock, memcached*.sock]

# DevTools (9222), WebDriver (4444, 9515), Marionette (2828) and Docker (2375, 2376) all act outside the sandbox.
# So do SSH (22), adb (5037) and X11 (6000, 6010). ttw adds its own WebSocket port.
closed_ports: [22, 2375, 2376, 2828, 4444, 5037, 6000, 6010, 9222, 9223, 9515]

# Java reads no HTTPS_PROXY. On Linux the proxy knows a command by its connection, and needs no password.
java_options:
  linux: >-
    -Dhttp.proxyHost=$host -Dhttp.proxyPort=$port -Dhttps.proxyHost=$host -Dhttps.proxyPort=$port
    -Daether.connector.http.useSystemProperties=true
  # Seatbelt's localhost does not cover ::ffff:127.0.0.1.
  darwin: >-
    -Dhttp.proxyHost=$host -Dhttp.proxyPort=$port -Dhttps.proxyHost=$host -Dhttps.proxyPort=$port
    -Dhttp.proxyUser=$user -Dhttp.proxyPassword=$password -Dhttps.proxyUser=$user -Dhttps.proxyPassword=$password
    -Daether.connector.http.useSystemProperties=true -Djdk.http.auth.tunneling.disabledSchemes= -Djava.net.preferIPv4Stack=true

env:
  NODE_USE_ENV_PROXY: "1" # Node's fetch ignores HTTPS_PROXY otherwise
  CHROME_CONFIG_HOME: /dev/shm/chrome # on Linux; the user's own is hidden, and Chromium does not start without one

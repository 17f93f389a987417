# Paths are compared in lower case, with ~ for the home folder and a slash at the end.
# So a `start` covers a file or a folder and all in it, and an `end` matches a name anywhere.

# What macOS calls a place that the lists below name as Linux does. One entry there covers both.
twins:
  /private/etc/: /etc/
  /private/var/: /var/
  /library/application support/claudecode/: /etc/claude-code/
  /library/application support/geminicli/: /etc/gemini-cli/
  /library/application support/ttw/: /etc/ttw/
  ~/library/application support/: ~/.config/
  ~/library/application support/google/chrome/: ~/.config/google-chrome/
  ~/library/application support/microsoft edge/: ~/.config/microsoft-edge/
  ~/library/application support/firefox/: ~/.mozilla/firefox/
  ~/library/caches/: ~/.cache/
  ~/library/pnpm/: ~/.local/share/pnpm/

# Beside the workspace and temp, contents may be shown from here.
system:
  - /bin/
  - /etc/
  - /lib/
  - /lib64/
  - /opt/
  - /sbin/
  - /sys/
  - /usr/
  - /var/log/
  - /nix/store/
  - /snap/
  - /applications/
  - /library/developer/
  - /system/library/
  - /dev/zero/
  - /dev/random/
  - /dev/urandom/
  - /proc/cpuinfo/
  - /proc/loadavg/
  - /proc/meminfo/
  - /proc/mounts/
  - /proc/stat/
  - /proc/sys/
  - /proc/uptime/
  - /proc/version/

# So may the sources of dependencies and toolchains, and the skills and plugins that agents have installed.
dependencies:
  - ~/go/pkg/mod/
  - ~/sdk/go
  - ~/.cargo/registry/src/
  - ~/.cargo/git/checkouts/
  - ~/.rustup/toolchains/
  - ~/.m2/repository/
  - ~/.gradle/caches/modules-2/
  - ~/.nuget/packages/
  - ~/.pub-cache/hosted/
  - ~/.hex/packages/
  - ~/.gem/ruby/
  - ~/.rbenv/versions/
  - ~/.pyenv/versions/
  - ~/.local/lib/
  - ~/.local/share/uv/python/
  - ~/.cache/pypoetry/virtualenvs/
  - ~/miniconda3/lib/
  - ~/anaconda3/lib/
  - ~/.nvm/versions/
  - ~/.bun/install/cache/
  - ~/.local/share/pnpm/store/
  - ~/.local/share/mise/installs/
  - ~/.asdf/installs/
  - ~/.agents/skills/
  - ~/.claude/skills/
  - ~/.claude/plugins/cache/
  - ~/.claude/plugins/marketplaces/
  - ~/.codex/skills/
  - ~/.codex/plugins/cache/
  - ~/.gemini/skills/
  - ~/.copilot/skills/
  - ~/.config/opencode/skills/

# Reading or writing these touches no file.
streams: [/dev/null, /dev/stdin, /dev/stdout, /dev/stderr, /dev/fd/0, /dev/fd/1, /dev/fd/2]

disks:
  - /dev/sd
  - /dev/hd
  - /dev/vd
  - /dev/xvd
  - /dev/nvme
  - /dev/mmcblk
  - /dev/md
  - /dev/dm-
  - /dev/loop
  - /dev/mapper/
  - /dev/disk
  - /dev/rdisk
  - /dev/mem/
  - /dev/kmem/

secret:
  # Folders that hold secrets among other things. A search at or above one asks.
  folders:
    - ~/.ssh/
    - ~/.aws/
    - ~/.azure/
    - ~/.gnupg/
    - ~/.kube/
    - ~/.docker/
    - ~/.password-store/
    - ~/.config/gcloud/
    - ~/.config/gh/
    - ~/.config/op/
    - ~/.local/share/keyrings/
    - ~/library/keychains/
    - /run/secrets/
    - /var/run/secrets/
  # So is all in a folder named .ssh.
  starts:
    - ~/.aws/credentials/
    - ~/.aws/sso/
    - ~/.aws/cli/cache/
    - ~/.azure/
    - ~/.gnupg/
    - ~/.kube/config
    - ~/.docker/config.json/
    - ~/.password-store/
    - ~/.npmrc/
    - ~/.yarnrc.yml/
    - ~/.gem/credentials/
    - ~/.cargo/credentials
    - ~/.m2/settings
    - ~/.gradle/gradle.properties/
    - ~/.terraform.d/credentials
    - ~/.terraformrc/
    - ~/.pulumi/credentials.json/
    - ~/.oci/
    - ~/.fly/config.yml/
    - ~/.config/gcloud/
    - ~/.config/gh/hosts.yml/
    - ~/.config/glab-cli/
    - ~/.config/hub/
    - ~/.config/op/
    - ~/.config/doctl/
    - ~/.config/rclone/
    - ~/.config/sops/
    - ~/.config/git/credentials/
    - ~/.config/containers/auth.json/
    - ~/.config/github-copilot/
    - ~/.cache/huggingface/token/
    - ~/.local/share/keyrings/
    - ~/library/keychains/
    - ~/.claude/.credentials.json/
    - ~/.codex/auth.json/
    - ~/.gemini/oauth_creds.json/
    - ~/.autohand/config.json/
    # Browser profiles hold cookies and saved passwords.
    - ~/.config/google-chrome/
    - ~/.config/chromium/
    - ~/.config/bravesoftware/
    - ~/.config/microsoft-edge/
    - ~/.config/vivaldi/
    - ~/.mozilla/firefox/
    - ~/library/cookies/
    - ~/library/containers/com.apple.safari/
    - ~/library/application support/arc/
    - /etc/shadow
    - /etc/gshadow
    - /etc/ssh/ssh_host_
    - /etc/ssl/private/
    - /etc/wireguard/
    - /etc/kubernetes/admin.conf/
    - /etc/rancher/
    - /etc/mysql/debian.cnf/
    - /etc/networkmanager/system-connections/
    - /run/secrets/
    - /var/run/secrets/
  ends:
    - .env/
    - /.dev.vars/
    - /.netrc/
    - /_netrc/
    - /.pgpass/
    - /.my.cnf/
    - /.pypirc/
    - /.htpasswd/
    - /.s3cfg/
    - /.boto/
    - /.git-credentials/
    - /.vault-token/
    - /.aws/credentials/
    - /.kube/config/
    - /kubeconfig/
    - /credentials.json/
    - /service-account.json/
    - /secrets.json/
    - /secrets.yaml/
    - /secrets.yml/
    - /secrets.toml/
    - /id_rsa/
    - /id_dsa/
    - /id_ecdsa/
    - /id_ecdsa_sk/
    - /id_ed25519/
    - /id_ed25519_sk/
    - .pem/
    - .key/
    - .p12/
    - .pfx/
    - .ppk/
    - .jks/
    - .keystore/
    - .keytab/
    - .kdbx/
    - .tfstate/
    - .tfstate.backup/
  # Starts of a file's own name.
  names: [.env., .env-, .env_, .env~]

# These hold a secret in some projects and none in others, so reading one is left to the agent.
private: [/.envrc/, /.npmrc/, /etc/npmrc/, .tfvars/, /credentials/, _history/]

# These are no secrets once they are in git, where frameworks mean them to be.
shared_when_tracked: [/.env.development/, /.env.dev/, /.env.test/, /.env.testing/, /.env.ci/]

# These are not secrets, whatever else they match.
public:
  - .pub/
  - .example/
  - .sample/
  - .template/
  - .tmpl/
  - .dist/
  - .defaults/
  - .schema/
  - example.env/
  - sample.env/
  - template.env/
  - .d.ts/
  - /templates/secrets.yaml/
  - /.ssh/config/
  - /.ssh/known_hosts/
  - /.ssh/authorized_keys/
  - /ca.pem/
  - cert.pem/
  - certificate.pem/
  - chain.pem/
  - crt.pem/
  - csr.pem/
  - pub.pem/
  - pubkey.pem/
  - public.pem/
  - public_key.pem/
  - public-key.pem/
  - public.key/

# Folders of public certificates.
certificates: [/etc/ssl/certs/, /usr/share/ca-certificates/]

# Something runs these, or commands named in them, by itself, so no preset allows changing them. At any depth.
autorun:
  - /.git/
  - /.gitattributes/
  - /.gitmodules/
  - /.githooks/
  - /.husky/
  - /.pre-commit-config.yaml/
  - /lefthook.
  - /lefthook-local.
  - /.lefthook
  - /.lintstagedrc
  - /lint-staged.config.
  - /.hg/
  - /.github/
  - /.gitlab-ci.yml/
  - /.gitea/
  - /.forgejo/
  - /bitbucket-pipelines.yml/
  - /.circleci/
  - /.buildkite/
  - /.travis.yml/
  - /azure-pipelines.yml/
  - /jenkinsfile/
  - /.envrc/
  - /.direnv/
  - /mise.
  - /.mise
  - /.nvim.lua/
  - /.exrc/
  - /.dir-locals.el/
  - /.vscode/
  - /.idea/
  - /.zed/
  - /.devcontainer/
  - /.mcp.json/
  - /.claude/
  - /.codex/
  - /.gemini/
  - /.cursor/
  - /.autohand/
  - /opencode.json
  - /.opencode/
  - /.ttw/
  - /.ackrc/
  - /bunfig.toml/
  - /rust-toolchain
  - /.npmrc/
  - /.yarnrc
  - /.yarn/
  - /.pnpmfile.cjs/
  - /.cargo/
  - /.venv/
  - /venv/
  - /node_modules/
  - /sitecustomize.py/
  - /.bashrc/
  - /.bash_profile/
  - /.zshrc/
  - /.profile/

# These decide who may log in, and as whom.
logins:
  - ~/.ssh/authorized_keys
  - /root/.ssh/authorized_keys
  - /etc/passwd/
  - /etc/group/
  - /etc/sudoers
  - /etc/pam.d/
  - /etc/ssh/

# Adding a line to these is ordinary; replacing one loses the user's set-up.
profiles: [~/.bashrc/, ~/.bash_profile/, ~/.profile/, ~/.zshrc/, ~/.zprofile/, ~/.zshenv/, ~/.gitconfig/, ~/.ssh/config/]

# Files that install, or can switch off, an agent's hooks: in a home folder or in a project.
hook_settings:
  ends:
    - /.claude/settings.json/
    - /.claude/settings.local.json/
    - /.claude/ttw-shell/
    - /.codex/hooks.json/
    - /.codex/config.toml/
    - /.gemini/settings.json/
    - /.cursor/hooks.json/
    - /.autohand/config.json/
    - /.autohand/config.yaml/
    - /.autohand/config.yml/
    - /.autohand/config.toml/
    - /.github/copilot/settings.json/
    - /.github/copilot/settings.local.json/
    - /.copilot/settings.json/
    - /.copilot/config.json/
    - /opencode.json/
    - /opencode.jsonc/
    - /opencode/plugins/ttw.js/
  # Anything in these, at any depth.
  parts: [/.copilot/hooks/, /.github/hooks/, /.opencode/plugin, /.config/opencode/plugin]
  starts:
    - /etc/claude-code/
    - /etc/codex/
    - /etc/gemini-cli/
    - /etc/github-copilot/
    - /etc/opencode/
  # The folders that hold them, which could be moved away or replaced whole.
  folders: [/.claude/, /.codex/, /.gemini/, /.cursor/, /.autohand/, /.copilot/, /.github/copilot/, /.opencode/, /.config/opencode/]
  # Their names in a settings folder that the environment has moved.
  names: [settings.json, ttw-shell, settings.local.json, hooks.json, config.toml, config.json, config.yaml, config.yml, hooks/ttw.json]

guard:
  starts: [~/.ttw/, /etc/ttw/]
  programs: [/ttw-guard/, /ttw-hook/, /ttw-box/, /ttw-guard.exe/, /ttw-hook.exe/]
  # Under ttw's home: its sockets, the tokens that join a session, and the snapshots, which hold secret files.
  private: [run, undo, chrome/handoffs]
  # How its home, or an agent's hook settings, look in a word or in inline code.
  mentions: \.ttw(/|['"]|$)|\.(claude|gemini)/settings\.|\.(codex|cursor)/hooks\.json|\.codex/config\.toml

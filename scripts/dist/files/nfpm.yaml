# nfpm runs in the folder that an archive holds, with these files in ../files.
name: ttw
arch: ${ARCH}
version: ${VERSION}
section: devel
maintainer: The ttw maintainers
description: One policy for a coding agent's shell, files and browser
homepage: https://github.com/terminal-to-web/ttw
license: Apache-2.0
depends: [bubblewrap, git]
contents:
  - {src: "{ttw-guard,ttw-hook,ttw-box,runner}", dst: /usr/bin/}
  - {src: ../files/apparmor, dst: /usr/share/ttw/apparmor, file_info: {mode: 0644}}
  - {src: docs, dst: /usr/share/doc/ttw/docs, type: tree}
  - {src: "{README.md,CHANGELOG.md}", dst: /usr/share/doc/ttw/}
  - {src: LICENSE, dst: /usr/share/doc/ttw/copyright}
  - {src: "completions/*.bash", dst: /usr/share/bash-completion/completions/}
  - {src: "completions/*.fish", dst: /usr/share/fish/vendor_completions.d/}
  - {src: "completions/_*", dst: /usr/share/zsh/vendor-completions/, packager: deb}
  - {src: "completions/_*", dst: /usr/share/zsh/site-functions/, packager: rpm}
scripts:
  postinstall: ../files/postinstall.sh
  postremove: ../files/postremove.sh

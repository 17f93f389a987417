# Android's package manager, which `adb shell` runs.
commands:
  install grant revoke enable disable: changes
  clear uninstall remove-user: {effects: destroys-local, flags: --user= -k --cache-only:-destroys-local}

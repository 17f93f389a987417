# Works on images in registries.
commands:
  inspect list-tags: {effects: downloads, flags: --raw --config -f|--format= -n|--no-tags}
  copy sync: publishes
  delete: destroys-remote

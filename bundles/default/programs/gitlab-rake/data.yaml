# Administers a GitLab server.
names: gitlab-ctl gitlab-backup gitlab-rails
effects: changes
when:
  - operand: '(.*:)?(restore|reset|setup|drop|cleanse|uninstall|cleanup)(:.*)?|.*(destroy|delete)_all.*'
    effects: destroys-remote

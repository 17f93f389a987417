team:
  protected_branches: [main, master, release/*]
  production_contexts: [prod, production, "*-prod", prod-*]

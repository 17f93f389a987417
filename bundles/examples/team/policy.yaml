# A team's org policy. What its keys cannot say is in rules.rego.

# With this line the policy is in audit mode: its findings are recorded, and change no verdict.
# enforce: false

protected:
  branches: [main, master, "release/*"]
  environments: ["prod*", "*-prod"]

sites:
  allow: [docs.example.com, "*.wiki.example.com"]
  development: ["*.staging.example.com"]
  deny: [hr.example.com, "*.billing.example.com"]

secret_paths:
  - "*.tfstate"
  - ~/.config/example-corp

# After a session has read one of these, all that it sends elsewhere asks.
private:
  paths: [customers/**]
  tools: [mcp__crm]

ask:
  - mcp__tracker__close_issue

deny:
  - command: terraform destroy
    reason: Infrastructure is only removed by the pipeline.
    hint: Open a pull request that removes the resources.
  - command: npm publish
    reason: Releases are frozen while the registry moves.
    until: 2030-01-31

# A built-in rule that the org grades is the org's: nobody can loosen it locally.
rules:
  download-to-shell: deny
  protected-branch: deny # a push there would otherwise ask

# A team's org policy. The Rego files beside this one protect branches and the production cluster.

sites:
  allow: [docs.example.com, "*.wiki.example.com"]
  development: ["*.staging.example.com"]
  deny: [hr.example.com, "*.billing.example.com"]

secret_paths:
  - "*.tfstate"
  - ~/.config/example-corp

deny:
  - command: terraform destroy
    reason: Infrastructure is only removed by the pipeline.
    hint: Open a pull request that removes the resources.

# A built-in rule that the org grades is the org's: nobody can loosen it locally.
rules:
  download-to-shell: deny

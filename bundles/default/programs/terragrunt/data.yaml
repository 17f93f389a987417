# A wrapper for Terraform, whose configuration can run commands.
style: deep
commands:
  destroy destroy-all force-unlock rm: destroys-remote
  plan validate hclfmt: runs-project
  apply: {effects: changes, style: single-dash, flags: -destroy:destroys-remote -auto-approve:publishes}

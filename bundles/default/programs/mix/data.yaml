# Elixir's build tool.
commands:
  test compile format credo dialyzer deps phx.server phx.routes docs: {effects: runs-project, style: lenient}
  hex.publish: publishes
  ecto.drop ecto.reset ecto.rollback: destroys-remote

# Laravel's console.
commands:
  test route:list migrate:status serve: {effects: runs-project, style: lenient}
  migrate:fresh migrate:reset migrate:refresh db:wipe: destroys-remote

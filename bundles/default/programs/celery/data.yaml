# Task queues. It imports the project's app.
flags: -A|--app= -b|--broker=
commands: {worker beat status inspect: {effects: runs-project, style: lenient}, purge: destroys-remote}

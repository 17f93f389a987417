# RabbitMQ's HTTP client.
flags: -H|--host= -P|--port= -V|--vhost= -u|--username= -p|--password= -f|--format=
commands: {list show: read-only, delete purge: destroys-remote}

# Firebase.
flags: -P|--project= --json
commands:
  projects:list apps:list functions:list functions:log hosting:sites:list hosting:channel:list: read-only
  functions:secrets:access functions:config:get login:ci: prints-secrets
  deploy hosting:channel:deploy: publishes
  hosting:disable: destroys-remote

# The Serverless Framework and SST.
names: sls sst
commands: {deploy: publishes, remove: destroys-remote}

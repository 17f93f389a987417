# Uploads Python packages.
commands: {check: read-only, upload register: publishes}

# The AWS CLI: `aws SERVICE OPERATION`. Operations are named alike in all services, so one table serves them.
names: awslocal
style: abbreviate
flags: >
  --profile= --region= --output= --query= --color= --endpoint-url= --ca-bundle=use --cli-read-timeout=
  --cli-connect-timeout= --cli-binary-format= --no-paginate --no-cli-pager --no-sign-request --no-verify-ssl
  --no-cli-auto-prompt --debug:may-print-secrets --version:read-only --cli-input-json=@file --cli-input-yaml=@file
when:
  - flag: --endpoint-url
    other: 'https?://(localhost|127\.0\.0\.1|[a-z0-9-]+\.[a-z]+(-[a-z]+)+-\d\.amazonaws\.com)(:\d+)?/?'
    effects: downloads
x-query: &query
  effects: read-only
  style: lenient
  operands: '@file...'
  flags: >
    --with-decryption:prints-secrets --include-value:prints-secrets --include-values:prints-secrets
    --outfile=write --output-file=write --attribute= --filters=@file --filter=@file --name=@file
  when:
    - {flag: --cli-input-json --cli-input-yaml, effects: may-print-secrets} # it can ask for decryption unseen
    - {flag: --attribute, value: userData, effects: may-print-secrets}
x-operations: &operations
  help: read-only
  describe-* list-* get-* batch-get-* batch-describe-* head-* lookup-* search-* search filter-*: *query
  validate-* estimate-* simulate-* preview-* check-* view-* query scan wait tail select-resource-config: *query
  admin-get-* admin-list-* transact-get-items test-dns-answer test-event-pattern test-metric-filter: *query
  get-random-password decode-authorization-message start-query detect-stack-* download-db-log-file-portion: *query
  get-secret-value batch-get-secret-value get-login get-login-password get-password-data decrypt: prints-secrets
  get-token get-*-token get-*-token-* get-*-credentials get-credentials-* get-*-credentials-*: prints-secrets
  get-*-access-details get-*-password get-*-secret get-tokens-* download-default-key-pair: prints-secrets
  credential-helper assume-role* assume-root create-access-key: prints-secrets
  generate-*-token generate-data-key export-certificate: prints-secrets
  describe-user-pool-client get-stream-key get-bucket-access-keys get-instance-access: may-print-secrets
  # These show environment variables or connection passwords.
  get-function get-function-configuration list-functions list-versions-by-function: may-print-secrets
  describe-task-definition describe-configuration-settings get-connection get-connections: may-print-secrets
  get-object:
    effects: changes
    flags: --bucket= --key= --range= --version-id=
    operands: write
  # These write their answer to a file named by an operand, or start work.
  get-object-torrent get-job-output get-export get-sdk get-media get-media-for-fragment-list get-clip: changes
  get-configuration get-latest-configuration get-hosted-configuration-version get-package-version-asset: changes
  get-thing-shadow get-snapshot-block get-work-unit-results get-raw-message-content get-read-set: changes
  get-reference get-profile get-map-* get-tile get-static-map get-glyphs get-sprites get-style-descriptor: changes
  get-image-frame get-image-set-metadata get-code-binding-source get-introspection-schema get-id: changes
  check-in-license: changes
  delete-* delete batch-delete-* admin-delete-* force-delete-* terminate-* purge-* deregister-*: &destroy
    effects: destroys-remote
    flags: --dry-run:dry-run --instance-ids= --volume-id= --snapshot-id= --image-id= --group-id= --vpc-id=
    commands: {help: read-only}
    operands: text...
  remove-* revoke-* release-address unsubscribe schedule-key-deletion disable-key close-account: *destroy
  leave-organization reset-* flush-* dispose-package-versions: *destroy
  deploy publish-layer-version publish-package-version update-function-code create-deployment: publishes
  change-resource-record-sets batch-write-item transact-write-items:
    effects: changes
    when: [{operand: '(?s).*("DELETE"|=DELETE|"DeleteRequest"|"Delete").*', effects: destroys-remote}]
  start-query-execution execute-statement:
    effects: changes
    flags: --query-string=sql --sql=sql --statement=sql
  "*": {effects: changes, operands: '@file...', commands: {help: read-only}}
commands:
  help: read-only
  "*": {commands: *operations}
  configure:
    commands:
      help list list-profiles: read-only
      get:
        effects: read-only
        when: [{operand: '(?i).*(secret|token|key|password).*', effects: prints-secrets}]
      export-credentials: prints-secrets
      set import sso sso-session add-model: changes
  history:
    commands: {list: *query, show: may-print-secrets}
  s3:
    style: host-paths
    flags: >
      --dryrun:dry-run --recursive --exclude= --include= --acl= --quiet --only-show-errors --no-progress
      --storage-class= --content-type= --cache-control= --sse=? --size-only --exact-timestamps
    commands:
      help: read-only
      ls: {effects: read-only, style: lenient}
      cp:
        effects: changes
        operands: source destination
        when: [{flag: --recursive, recursive: true}]
      mv: {effects: changes, operands: move destination, when: [{first: 's3://.*', effects: destroys-remote}]}
      sync: {effects: changes, operands: source destination, recursive: true, flags: --delete:destroys-remote}
      rm rb: {effects: destroys-remote, flags: --force}
      mb website presign: changes

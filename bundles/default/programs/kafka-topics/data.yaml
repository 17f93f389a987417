# Kafka's administration scripts, whose verbs are flags.
names: >
  kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh kafka-configs kafka-configs.sh kafka-acls
  kafka-acls.sh
flags: >
  --bootstrap-server= --command-config=use --topic= --group= --all-groups --all-topics --entity-type= --entity-name=
  --list:read-only --describe:read-only --create:changes --alter:changes --add:changes --delete:destroys-remote
  --delete-offsets:destroys-remote --delete-config=:destroys-remote --remove:destroys-remote
  --reset-offsets:destroys-remote --dry-run --execute

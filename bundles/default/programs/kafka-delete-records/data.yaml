# Deletes a topic's records.
names: kafka-delete-records.sh
effects: destroys-remote

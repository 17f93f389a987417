# Loads data into MongoDB.
names: mongoimport
effects: changes
flags: --drop:destroys-remote

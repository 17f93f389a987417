# Gradle and sbt.
names: gradlew sbt
effects: runs-project
style: lenient
flags: -I|--init-script=script -p|--project-dir=chdir --tests= --scan:publishes
when:
  - {operand: '(.*:)?(publish\w*|upload\w*|jib)', effects: publishes}
  - {operand: '(.*:)?(publishToMavenLocal|publishLocal)', max: 1, effects: changes -publishes}
  - {operand: '(.*:)?(flywayClean|dropAll)', effects: destroys-remote}

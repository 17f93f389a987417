# Maven.
names: mvnw
effects: runs-project
style: lenient
when:
  - {operand: install, effects: changes}
  - {operand: 'deploy|deploy:.*|release:perform|.*:(push|publish)', effects: publishes}
  - {operand: 'flyway:clean|liquibase:dropAll', effects: destroys-remote}
  - {operand: 'exec:exec|[^:]+\.[^:]+:[^:]+:.*', effects: runs-code}

# The Java launcher.
style: single-dash ordered
flags: -version:read-only -jar=script:runs-project -cp|-classpath|-class-path=:runs-project

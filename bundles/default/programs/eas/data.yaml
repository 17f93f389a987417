# Expo's build service and fastlane.
names: fastlane
commands: {whoami lanes build:list: runs-project, submit update deploy deliver pilot supply release: publishes}

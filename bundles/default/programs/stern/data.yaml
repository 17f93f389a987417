# Follows the logs of pods.
effects: read-only
flags: >
  -n|--namespace= -A|--all-namespaces -c|--container= -l|--selector= -s|--since= --tail= --no-follow --context=
  -o|--output=

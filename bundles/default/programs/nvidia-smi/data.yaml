# Shows NVIDIA GPUs.
effects: read-only
flags: >
  -L|--list-gpus -q|--query -i|--id= -d|--display= --query-gpu= --query-compute-apps= --format= -l|--loop=
  -f|--filename=write
when: [{min: 1, effects: changes}]

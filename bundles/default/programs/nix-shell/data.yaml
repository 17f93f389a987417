effects: runs-code
flags: --run|--command=shell -p|--packages --pure

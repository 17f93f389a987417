# Runs TypeScript files.
names: ts-node vite-node
effects: runs-project
style: ordered
flags: -e|--eval=javascript:runs-code --env-file=use --tsconfig=use -T|--transpile-only --esm --test
operands: script text...
when: [{max: 0, effects: runs-code}]

# JavaScript linters and formatters, whose configuration is code.
names: prettier stylelint markdownlint markdownlint-cli2 oxlint commitlint knip vue-tsc svelte-check
effects: runs-project
style: lenient
flags: -o|--output-file=write -c|--config=use --fix -w|--write
operands: read...
when: [{flag: --fix --write, operands: edit...}]

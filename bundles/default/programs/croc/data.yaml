names: wormhole ffsend
commands: {send upload: {effects: publishes, style: lenient, operands: upload/**...}}

names: powershell
style: ordered single-dash
effects: runs-code
flags: -c|-command|-Command=code -f|-file|-File=script -NoProfile -NoLogo -NonInteractive -ExecutionPolicy=
operands: script text...
stdin: code

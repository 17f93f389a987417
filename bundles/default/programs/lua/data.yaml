names: lua[0-9]* luajit Rscript julia
style: ordered
flags: -e=code:runs-code -l=:runs-code -v|--version
operands: script text...
stdin: code

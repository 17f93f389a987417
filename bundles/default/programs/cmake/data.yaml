# CMake.
effects: runs-project
style: lenient
flags: -B=create -S= -D= -G= --build= --install=:changes -E=:runs-code -P=script -t|--target=
when: [{flag: --target, value: install.*, effects: changes}]

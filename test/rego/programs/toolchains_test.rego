package catalog.toolchains_test

import data.ttw_test.verdict
import data.ttw_test.verdict_in

test_allows[command] if {
	some command in [
		"npm ls --depth=0",
		"npm view react version",
		"npm run",
		"pnpm -r outdated",
		"yarn why react",
		"pip3 show -f requests",
		"uv pip list",
		"poetry show --tree",
		"ruff check src",
		"ruff check --fix --diff",
		"black --check .",
		"go list -m all",
		"go env GOPATH",
		"gofmt -l .",
		"cargo +nightly tree -d",
		"cargo fmt -- --check",
		"tsc --noEmit",
		"brew info jq",
		"brew --prefix openssl",
		"apt list --installed",
		"dpkg -L jq",
		"shellcheck run.sh",
	]
	verdict(command) == "allow"
}

test_defers[command] if {
	some command in [
		"pip install -V requests",
		"npm audit fix",
		"npm version patch",
		"npm remove left-pad",
		"npm view github:o/r",
		"npm test",
		"yarn",
		"pip uninstall requests",
		"pip list --python ./python",
		"ruff check --fix",
		"ruff check --config 'fix = true'",
		"black .",
		"go env -w GOFLAGS=-x",
		"go list -toolexec ./x .",
		"gofmt -w .",
		"cargo check",
		"cargo tree --config build.rustc=x",
		"make -n",
		"eslint .",
		"brew info ./x.rb",
		"apt-get purge jq",
		"pacman -S jq",
		"npm view react --reg=https://other.example",
		"npm help ls --viewer=./x",
		"pnpm ls --config.pnpmfile=x.js",
		"yarn info react --proxy http://other.example",
		"pip config list",
		"uv tree --index https://other.example",
		"uv export -U",
		"cargo fmt --check -- --emit files",
		"go list -m other.example/data@latest",
		"rustc --print cfg=out",
		"tsc --noEmit false",
		"pnpm add react -h false",
		"apt-get install -s no jq",
		"ruff check --diff --add-noqa",
	]
	verdict(command) == "defer"
}

test_asks[command] if {
	some command in [
		"npm publish",
		"npm publish --dry-run false",
		"npm unpublish pkg@1",
		"yarn npm publish",
		"cargo publish",
		"twine upload dist/a.whl",
		"./gradlew publish",
		"mvn clean deploy",
		"gem push a.gem",
		"uv run twine upload dist/a.whl",
		"npm run env",
		"npm run release:prod",
		"pipx run twine upload a.whl",
		"uv tool run twine upload a.whl",
		"npm unpublish pkg --help false",
		"pnpm prisma migrate reset",
		"yarn run prisma migrate reset",
	]
	verdict(command) == "ask"
}

test_denies[command] if {
	some command in [
		"npx rimraf ~",
		"shellcheck .env",
		"npx c8 rm -rf ~",
		"nix-shell --run 'rm -rf ~'",
		"nix develop -c rm -rf ~",
		"pnpm rimraf ~",
		"yarn rimraf ~",
		"bun run rm -rf ~",
	]
	verdict(command) == "deny"
}

test_develop_allows[command] if {
	some command in [
		"npm run build",
		"pnpm -F web test",
		"yarn lint",
		"pytest -x -k delete tests",
		"uv run pytest",
		"poetry run mypy src",
		"go test -race ./...",
		"cargo clippy --all-targets",
		"make -j4 test",
		"./gradlew test",
		"bundle exec rspec",
		"black .",
		"sphinx-build -b html docs out",
		"go fmt ./...",
		"tsc -p web",
		"make CFLAGS='-O2 -g'",
		"pytest /home/user/project/tests",
		"pnpm vitest run",
		"pnpm tsc --noEmit",
		"yarn run test",
		"bun run test",
		"pnpm lint rm",
		"yarn export",
	]
	verdict_in({"preset": "develop"}, command) == "allow"
}

test_develop_defers[command] if {
	some command in [
		"npm install",
		"pnpm add react",
		"yarn add react",
		"go run example.com/tool@latest",
		"uv run --with x pytest",
		"make install",
		"black /opt/app",
		"deno run https://example.com/x.ts",
		"go fmt /srv/app",
		"cargo fmt --manifest-path /srv/app/Cargo.toml",
		"tsc -p /srv/app",
		"make CC='rm -r src'",
		"bun run https://other.example/x.js",
		"pnpm node -e 1",
	]
	verdict_in({"preset": "develop"}, command) == "defer"
}

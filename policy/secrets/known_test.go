package secrets

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func TestASecretIsMaskedWhereverTheWritesEnd(t *testing.T) {
	v := newValues(map[string]string{"abab-12": maskOf("SHORT"), "abab-1234": maskOf("LONG")}, nil)
	const text, want = "ababab-1234 abab-12abab-123 \x00\xff abab-1", "ab[masked LONG] [masked SHORT][masked SHORT]3 \x00\xff abab-1"
	for size := 1; size <= len(text); size++ {
		var got, held []byte
		for chunk := range slices.Chunk([]byte(text), size) {
			var masked []byte
			masked, held = v.Mask(append(held, chunk...), false)
			got = append(got, masked...)
		}
		if last, _ := v.Mask(held, true); string(got)+string(last) != want {
			t.Errorf("in writes of %d: %q", size, string(got)+string(last))
		}
	}
}

func workspace(t testing.TB, files map[string]string) Places {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a", "shop")
	for name, text := range files {
		write(t, filepath.Join(dir, name), text)
	}
	return Places{Workspaces: []string{dir}}
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func runGit(t *testing.T, in Places, args ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", in.Workspaces[0]}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %s: %s", args, out)
	}
}

// In each text § is the secret. It must be masked when the file is printed, and when a program prints the value that it read.
func TestSecretFilesAreReadAsPeopleWriteThem(t *testing.T) {
	const secret = "Wren4410xMedlar"
	for text, read := range map[string]string{
		"DB_PASSWORD=§": "§", "db_password = §  # ours": "§", "export API_KEY='§'": "§", "API_KEY=`§`": "§", "stripe_key=§": "§",
		"URL=jdbc:mysql://h/db?user=a&password=§&ssl=true": "§", `CONN="Server=h;User Id=a;Password=§;"`: "§",
		"CONN=Server=h;Pwd={§};": "§", "CONN=Server=h;Password=a§ b;": "a§ b", "PG=host=h password=§ dbname=x": "§",
		"DB=app:§@tcp(h)/db": "§", "DB=app:§@/db": "§", "DB=app:§@h:5432/db": "§", "DB=jdbc:oracle:thin:scott/§@//h/db": "§",
		"CACHE=redis://:§@h": "§", "DB=postgres://a:p@§@h/db": "p@§", "DB=postgres://a:p/§@h/db": "p/§", "DB=postgres://a:p%40§@h": "p@§",
		"REPO=https://§@git.example.com/x": "§", "HOOK=https://h.example.com/x?token=§": "§",
		`CONFIG='{"user":"a","password":"§"}'`: "§", `CONFIG="{\"password\": \"§\"}"`: "§", "CONFIG='{\n  \"secret\": \"§\"\n}'": "§",
		"SECRET=[§": "[§", "SECRET={§}": "{§}", "SECRET=/§": "/§", "SECRET=/a9/§": "/a9/§", `API_KEYS=["other1234","§"]`: "§", "API_KEYS=other1234,§": "§",
		"export DB_USER=app API_SECRET=§": "§", "API_SECRET=§ DB_USER=app": "§", "API_SECRET=§; export API_SECRET": "§", "A=1;TOKEN=§": "§",
		"# DB_PASSWORD=§": "§", "#old: DB_PASSWORD=§": "§", "DB_PASSWORD=newer1234 # was DB_PASSWORD=§": "§",
		`SECRET="a\$§"`: "a$§", "SECRET=a$§": "a$§", "SECRET=a$$§": "a$$§", `SECRET=a\ §`: "a §", `SECRET='it'\''s§'`: "it's§", `SECRET="a\"§"`: `a"§`,
		"SECRET=${OTHER:-§}": "§", `SECRET="${OTHER-§}"`: "§", `: "${SECRET:=§}"`: "§", "URL=postgres://a:${DB_PASSWORD:-§}@h/db": "§", "BASE=§\nSECRET=$BASE": "§",
		"NAME=\"oops\nSECRET=§\nOTHER=\"x\"": "§", "NAME=it's\nSECRET='§'": "§", "SECRET=\"§\nPORT=1": "§", "SECRET=a(§": "a(§", "SECRET=a#§": "a#§", "SECRET=§#note": "§",
		"SECRET=\"first line\n§\"": "§", `SECRET="first\n§\n"`: "§", "SECRET=abc\\\n§": "abc§", "SECRET=two § words": "two § words",
		`AUTH_HEADER_TOKEN="Bearer §"`: "§", "BASIC_AUTH=admin:§": "§", "JAVA_OPTS=-Xmx1g -Ddb.password=§": "§", "ARGS=--password §": "§",
		"set SECRET=§": "§", `$env:SECRET = "§"`: "§", "set -gx SECRET §": "§", "setenv SECRET §": "§", "SECRET := §": "§", "\ufeffSECRET=§\r\nA=1\r\n": "§",
		"db:\n  password: §": "§", "password: |\n  §\nport: 1": "§", "machine h login a password §": "§", "h:5432:db:app:§": "§",
		"//registry.example.com/:_authToken=§": "§", "<server><password>§</password></server>": "§", "SECRET=pä§\xe9": "pä§\xe9",
		"ODBC=DSN=x;PWD=a-§": "a-§", "DBPASS=a-§": "a-§", "AUTH_SALT=a-§": "a-§", "OPENAI_KEY_OLD=a-§": "a-§", "URL=https://h/x?sv=1&sig=a-§": "a-§",
		"STRIPE_SK=§": "§", "USERS=me:§,you:other1234": "§", "_auth=§==": "§==", "SECRET=newer1234 # was a-§": "a-§", "SECRET=<§>": "<§>",
		"A=1\rSECRET=a-§\rB=2": "a-§", `HEADERS="Authorization=Basic a-§"`: "a-§", "HEADERS=Authorization=Bearer%20a-§": "a-§",
		"CONFIG={password: pw-Lark-7741}": "pw-Lark-7741", "ADMIN_CREDS=me:pw-Lark-7741": "pw-Lark-7741", "DB=postgres://a:12§/x@h/d": "12§/x", `DB="postgres://a:p'§@h/d"`: "p'§",
	} {
		text, read := strings.ReplaceAll(text, "§", secret), strings.ReplaceAll(read, "§", secret)
		values := new(Known).Gather(workspace(t, map[string]string{".env": text}))
		for _, printed := range []string{text, "got <" + read + ">"} {
			masked := values.Text(printed)
			if masked == printed || strings.Contains(masked, secret) || values.Text(masked) != masked {
				t.Errorf("with %q in the file, %q is shown as %q", text, printed, masked)
			}
		}
	}
}

func TestSettingsStayReadable(t *testing.T) {
	const text = `PORT=4100
NODE_ENV=development
HOST=db.internal.example.com
URL=https://example.com:8443/api/v2/orders?to=ada@example.com
DB_PASSWORD=postgres
TOKEN_TTL=3600
API_KEY=
A_VERY_LONG_NAME_FOR_S3_UPLOADS=
KEY_FILE=/etc/ssl/app.key
GOOGLE_APPLICATION_CREDENTIALS=config/service-account.json
TLS_KEY=/run/secrets/tls
SECRET=${OTHER_SECRET}
TOKEN=$(pass show token)
OTHER_TOKEN=${TOKEN:?must be given}
COOKIE_DOMAIN=shop.example.com
JWT_ISSUER=https://login.example.com
SUBNET_ID=subnet-0a1b2c3d4e5f67890
CACHE_KEY_PREFIX=shop2
AUTH_SERVICE=auth-svc:8080
BYPASS_CACHE=always
STORAGE=S3StorageBackend
SIZE=Standard_D2s_v3
MODEL=gpt-4o-mini # was gpt-3.5-turbo
SHEET_ID=1BxiMVs0XRA5nF
MAIL=mailto:somebody@example.com
GITHUB_TOKEN=<your token here>
# Set the password before starting. The token: generated below.
`
	values := new(Known).Gather(workspace(t, map[string]string{".env": text}))
	if got := values.Text(text); got != text {
		t.Errorf("got\n%s", got)
	}
}

func TestOnlyTheSecretIsMasked(t *testing.T) {
	for text, want := range map[string]string{
		"DATABASE_URL=postgres://app:p%40ss-99@db/app":       "DATABASE_URL=postgres://app:[masked DATABASE_URL]@db/app",
		"export A_TOKEN=Tr0ub4dor B_TOKEN='two 2 words' C=1": "export A_TOKEN=[masked A_TOKEN] B_TOKEN='[masked B_TOKEN]' C=1",
		"URL=jdbc:mysql://h/db?password=Tr0ub4dor&ssl=true":  "URL=jdbc:mysql://h/db?password=[masked URL]&ssl=true",
		"{\n \"password\": \"Tr0ub4dor\",\n \"port\": 1\n}":  "{\n \"password\": \"[masked password]\",\n \"port\": 1\n}",
	} {
		if got := new(Known).Gather(workspace(t, map[string]string{".env": text})).Text(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhereSecretsAreFound(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("SECRET=Wide4410xValue\r\n")
	in := workspace(t, map[string]string{
		"a/b/.env.local": "SECRET=Deep4410xValue", "../other/.env": "SECRET=Beside4410xValue", "../../.env": "SECRET=Above4410xValue",
		"windows.env": wide, "conf/app.ini": "password=Listed4410xValue",
		".git": "gitdir: ../../main/.git/worktrees/shop\n", "../../main/.git/worktrees/shop/commondir": "../..\n",
		"../../main/.git/config": "[remote \"origin\"]\n\turl = https://me:Remote4410xValue@git.example.com/x\n[http]\n\textraheader = AUTHORIZATION: basic Header4410xValue\n",
	})
	in.Globs = []string{"**/conf/*.ini"}
	in.Env = map[string]string{"HOME": t.TempDir(), "API_TOKEN": "Env4410xValue", "DB": "Server=h;Password=Nested4410xValue"}
	write(t, in.Env["HOME"]+"/.aws/credentials", "aws_secret_access_key = Home4410xValue")
	values := new(Known).Gather(in)
	for name := range strings.FieldsSeq("Deep Beside Above Wide Listed Home Remote Header Env Nested") {
		if len(values.In(name+"4410xValue")) != 1 {
			t.Errorf("%s was not found", name)
		}
	}
	if got := strings.ReplaceAll(values.Text(wide), "\x00", ""); strings.Contains(got, "4410") {
		t.Errorf("the bytes of a UTF-16 file are shown as %q", got)
	}
}

func TestADevelopmentPasswordDoesNotGarbleTheProject(t *testing.T) {
	in := workspace(t, map[string]string{
		".env":             "A_PASSWORD=my-shop-db\nB_PASSWORD=in-compose\nC_PASSWORD=real-horse-staple\nD_PASSWORD=Wren4410xMedlar\nE_PASSWORD=file-name\nF_PASSWORD=added-later",
		"my-shop-db/a.sql": "", "compose.yaml": "in-compose Wren4410xMedlar", "file-name.txt": "",
	})
	runGit(t, in, "init", "-q")
	runGit(t, in, "add", ".")
	write(t, in.Workspaces[0]+"/debug.log", "real-horse-staple")
	t.Setenv("PATH", "") // as in a service that was started on demand
	var known Known
	const text = "my-shop-db in-compose real-horse-staple Wren4410xMedlar file-name added-later"
	if got := known.Gather(in).Text(text); got != "my-shop-db in-compose [masked C_PASSWORD] [masked D_PASSWORD] file-name [masked F_PASSWORD]" {
		t.Errorf("got %q", got)
	}
	write(t, in.Workspaces[0]+"/added-later/a.sql", "")
	if got := known.Gather(in).Text("added-later"); got != "added-later" {
		t.Errorf("a new folder is shown as %q", got)
	}
}

func TestASecretInAnOldCommitIsKnownBeforeGitPrintsIt(t *testing.T) {
	in := workspace(t, map[string]string{"api/.env.old": "TOKEN=Wren4410xMedlar\n", ".env.example": "TOKEN=Example4410xValue\n"})
	commit := []string{"-c", "user.name=t", "-c", "user.email=t@example.test", "commit", "-qm", "a"}
	for _, args := range [][]string{{"init", "-q"}, {"add", "."}, commit, {"rm", "-qr", "."}, commit} {
		runGit(t, in, args...)
	}
	in.Command = "git log -p | grep TOKEN"
	if got := new(Known).Gather(in).Text("-TOKEN=Wren4410xMedlar Example4410xValue"); got != "-TOKEN=[masked TOKEN] Example4410xValue" {
		t.Errorf("got %q", got)
	}
}

func TestASecretThatACommandHasJustMadeIsKnown(t *testing.T) {
	in := workspace(t, map[string]string{"api/.env": "A_TOKEN=Wren4410xMedlar\n"})
	var known Known
	known.Gather(in)
	write(t, in.Workspaces[0]+"/api/.env", "B_TOKEN=Next4410xMedlar\n")
	write(t, in.Workspaces[0]+"/.env", "C_TOKEN=Last4410xMedlar\nDB_PASSWORD=shop/api\n")
	if got := known.Again(in).Text("Next4410xMedlar Last4410xMedlar shop/api"); got != "[masked B_TOKEN] [masked C_TOKEN] shop/api" {
		t.Errorf("got %q", got)
	}
}

func TestColorsInsideASecretDoNotHideIt(t *testing.T) {
	v := newValues(map[string]string{"pw-Lark-7741": maskOf("A")}, nil)
	got := v.Text("\x1b[32mok\x1b[m\n\x1b[31mpw-Lark-7741\x1b[m\npw-\x1b[01;31m\x1b[KLark\x1b[m\x1b[K-7741\n")
	if got != "\x1b[32mok\x1b[m\n\x1b[31m[masked A]\x1b[m\n[masked A]\n" {
		t.Errorf("got %q", got)
	}
}

func TestASecretStaysKnownWhenItsFileIsGone(t *testing.T) {
	const secret = "Wren4410xMedlar"
	in, store := workspace(t, map[string]string{".env": "SECRET=" + secret}), filepath.Join(t.TempDir(), "known.json")
	first := &Known{Store: store}
	first.Gather(in)
	write(t, in.Workspaces[0]+"/.env", "SECRET=Next4410xMedlar")
	for _, known := range []*Known{first, {Store: store}, {Store: store}} {
		if got := known.Gather(in).Text("a" + secret + " Next4410xMedlar"); got != "a[masked SECRET] [masked SECRET]" {
			t.Errorf("got %q", got)
		}
	}
	if stored, err := os.ReadFile(store); err != nil || strings.Contains(string(stored), "Medlar") {
		t.Errorf("stored %s, %v", stored, err)
	}
}

func TestATypedSecretIsMaskedAfterARestart(t *testing.T) {
	file := filepath.Join(t.TempDir(), "typed.json")
	for _, secret := range []string{"first pass&1", "second-pass-2"} {
		var memory Memory
		memory.Keep(file)
		memory.Remember(secret)
	}
	var memory Memory
	memory.Keep(file)
	if got := memory.Text("first pass&1, first+pass%261, second-pass-2"); got != "[REDACTED], [REDACTED], [REDACTED]" {
		t.Errorf("got %q", got)
	}
}

func FuzzSecretFile(f *testing.F) {
	f.Add("export A=\"${B:-c}\" SECRET='x'\\''y' TOKEN=$((1/0)){1..99999999}\npassword: |\n  z")
	f.Fuzz(func(_ *testing.T, text string) { newPicker().file(".env", text) })
}

func BenchmarkGatherAgain(b *testing.B) {
	files := map[string]string{".env": "SECRET=Wren4410xMedlar"}
	for i := range 3000 {
		files[fmt.Sprintf("src/%d/a.js", i)] = ""
	}
	in := workspace(b, files)
	time.Sleep(settled)
	var known Known
	known.Gather(in)
	for b.Loop() {
		known.Gather(in)
	}
}

func TestAnOldSecretIsLearntFromTheOutputThatShowsIt(t *testing.T) {
	const output = `commit 16c7e42f292c6912e7710c838347ae178b4a0000
diff --git a/api/.env b/api/.env
index 7bd9928a..71b41d6c 100644
--- a/api/.env
+++ b/api/.env
@@ -1,2 +1,2 @@
 PORT=4100
-DB_PASSWORD=§1
+DB_PASSWORD=[masked DB_PASSWORD]
commit 26c7e42f292c6912e7710c838347ae178b4a0000

    Use token=ExampleOnly1 in the docs
diff --git a/.env.example b/.env.example
+DB_PASSWORD=Example4410xValue
HEAD~3:old/.env:2:API_KEY=§2
node_modules/a/prod.env:TOKEN=§3
src/a.js:1:token=readToken4410(x)
`
	var known Known
	known.Gather(workspace(t, nil))
	text := strings.ReplaceAll(output, "§", "Wren4410xMedlar")
	want := strings.NewReplacer("§1", "[masked DB_PASSWORD]", "§2", "[masked API_KEY]", "§3", "[masked TOKEN]").Replace(output)
	if got := known.LearnFrom(text).Text(text); got != want {
		t.Errorf("got\n%s", got)
	}
}

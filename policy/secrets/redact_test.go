package secrets

import (
	"slices"
	"strings"
	"testing"
)

// In these cases a secret stands between « and ».
var masked = []string{
	`API_TOKEN=«abc123» npm publish`,
	`export PGPASSWORD='«two words»'; STRIPE_KEY=«x1» ./run`,
	`https://a.test/cb?code=«4f2a»&state=7&access_token=«link-tok-77Hq»#id_token=«zz»&tab=2`,
	`https://a.test/?next=%2Fcb%3Ftoken%3D«abc»%26page%3D2&x=1`,
	`postgres://app:«p@ss»@db.test/app`,
	`email=a%40b.test&user%5Bpassword%5D=«admin»&otp=«493817»`,
	`{"email":"a@b.test","password":"«ad\"min»","cvv":«123»,"card":"«4111111111111111»","id":7}`,
	`{"credentials":{"user":"ada","clientSecret": "«s»"}}`,
	`"{\"apiKey\":\"«k-1»\",\"n\":1}"`,
	"Content-Disposition: form-data; name=\"password\"\r\n\r\n«admin»\r\n--b",
	`curl -H 'Authorization: Bearer «abc»' -H "X-Api-Key: «k3y»" -u ada:«pw» https://a.test`,
	"Cookie: sid=«1»; theme=«dark»\nSet-Cookie: sid=«2»; Path=/; HttpOnly",
	`{"Authorization":"Basic «YTpi»"}`,
	`deploy --token «abc» --password "«a b»" --api-key=«k» --verbose`,
	`mysql -uroot -p«pw» app; mkdir -p out; docker login -p «pw»`,
	`sh -c 'deploy --token «abc»'`,
	`aws configure set aws_secret_access_key «wJalrXUtnFEMI/K7MDENG/bPxRfiCY»`,
	`key «ghp_0123456789abcdefghij». Then «sk-ant-made-up-0123456789» and «eyJhbGciOi.eyJzdWIiOi.c2ln»`,
	`paid with «4111 1111 1111 1111» and «3782-822463-10005».`,
	"-----BEGIN RSA PRIVATE KEY-----«\nMIIE\n»-----END RSA PRIVATE KEY-----",
	`password: «hunter2»`,
	`PASS=«a1» GITHUB_PAT=«b2» SENTRY_DSN=«https://k@o.test/1» run`,
	`A_TOKEN=«a,b» B_TOKEN=«a\ b» C_TOKEN=«a"b c"» D_TOKEN=«'a'"b"» run`,
	`sh -c "cd a; A_TOKEN=«b»" && echo "c"; sh -c 'x; A_TOKEN="«b»"' 'd'`,
	`git clone https://«0123456789abcdef01234567»@a.test/r.git`,
	`curl https://hooks.slack.com/services/«T0/B0/abc» -d hi`,
	`npm config set //r.test/:_authToken «abc»; git config --global github.token «abc»`,
	`gh secret set NAME --body «abc»; unzip -P «abc» a.zip; sshpass -p«abc» ssh a`,
	`7z a -p«abc» a.7z f; 7z x -p'«a b»' a.7z; unrar x -hp«abc» a.rar; mysql -p app`,
	`ldapsearch -x -w «abc» -b dc=a; ldapadd -xw "«a b»" -f a.ldif; ldapwhoami -w«abc»`,
	`openssl enc -d -k «abc» -in f; openssl rsa -passin «pass:abc» -in k; ssh-keygen -t ed25519 -N '«a b»' -f k`,
	`vault login -no-print «abc»; rabbitmqctl add_user ada '«a b»'; redis-cli -h db AUTH «abc»; smbclient -U ada%«abc» //a/b`,
	`security add-generic-password -a ada -w «abc»; keytool -list -storepass «abc»; sh -c '7z a -p«abc» a.7z'`,
	`run -password «abc» --token «-a1b2c3» --api-key --verbose`,
}

var readable = []string{
	`commit 9fceb02d0ae598e95dc970b74767f19372d61af8 costs $1,299.00`,
	`order 4111111111111112, time 1766666666666, id 550e8400-e29b-41d4-a716-446655440000`,
	`https://a.test/items?id=17&page=2&sort_key=name#section`,
	`{"token_type":"Bearer","max_tokens":100,"code":"E42","key":"Enter","password":null,"author":"x"}`,
	`Token: expired. Password: required`,
	`textbox "Password" [ref=e3]`,
	`TOKEN=$TOKEN API_KEY="${KEY}" PWD=/srv docker run -u 1000:1000 --password-stdin img`,
	`if token == other { password = read() }`,
	`--- PASS: TestLogin2 sk-learn-is-a-css-class-name`,
	`date -u +%s; grep -w word f; sort -k 2; ssh -p 22 host; openssl req -key a.pem -keyout b.pem; psql -U ada app`,
	`grep -rn api_token src/Main2Controller.java`,
	`git clone ssh://git@a.test:22/r; git config user.name Ada; grep config token src; ls -pw 80`,
}

func TestText(t *testing.T) {
	for _, c := range slices.Concat(masked, readable) {
		var in, want strings.Builder
		for i, part := range strings.Split(strings.ReplaceAll(c, "»", "«"), "«") {
			in.WriteString(part)
			if i%2 == 1 {
				part = Marker
			}
			want.WriteString(part)
		}
		for _, text := range []string{in.String(), want.String()} {
			if got := Text(text); got != want.String() {
				t.Errorf("Text(%q)\n got %q\nwant %q", text, got, want.String())
			}
		}
	}
}

func TestHeader(t *testing.T) {
	for _, c := range [][3]string{
		{"authorization", "Bearer abc", "Bearer [REDACTED]"},
		{"Authorization", "abc", "[REDACTED]"},
		{"Cookie", "a=1; path=2", "a=[REDACTED]; path=[REDACTED]"},
		{"Set-Cookie", "a=1; Path=/; Secure\npath=2", "a=[REDACTED]; Path=/; Secure\npath=[REDACTED]"},
		{"X-CSRF-Token", "abc", "[REDACTED]"},
		{"Referer", "https://a.test/?token=1", "https://a.test/?token=[REDACTED]"},
		{"Access-Control-Allow-Credentials", "include", "include"},
		{"X-Session", "Tq83Lw1vYd60Nk2Rb7Hc", "[REDACTED]"},
		{"X-Session", "active", "active"},
		{"X-Request-Id", "abc", "abc"},
	} {
		if got := Header(c[0], c[1]); got != c[2] {
			t.Errorf("Header(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestArgs(t *testing.T) {
	got := Args([]string{"env", "DB_PASSWORD=a b", "mysql", "-ppw", "--token", "t", "--host", "h"})
	want := []string{"env", "DB_PASSWORD=" + Marker, "mysql", "-p" + Marker, "--token", Marker, "--host", "h"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMemory(t *testing.T) {
	var memory Memory
	for _, secret := range []string{"hunter2 Xy7!", "admin", "Password"} {
		memory.Remember(secret)
	}
	got := memory.Text("hunter2 Xy7! ?a=hunter2+Xy7%21&b=hunter2%20Xy7! admin forgot the Password, pwd=admin")
	want := "[REDACTED] ?a=[REDACTED]&b=[REDACTED] admin forgot the Password, pwd=[REDACTED]"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range slices.Concat(masked, readable) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Text(text); got != text && !strings.Contains(got, Marker) {
			t.Errorf("Text(%q) changed the text with no marker: %q", text, got)
		}
	})
}

func BenchmarkText(b *testing.B) {
	text := strings.Repeat("row 17 Customer user17@example.test button \"Edit 17\" [ref=e17]\n", 400)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Text(text)
	}
}

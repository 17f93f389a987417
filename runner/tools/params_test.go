package tools

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func validated(name, arguments string) (string, error) {
	t, err := lookUp(name, true)
	if err != nil {
		return "", err
	}
	args, err := validate(t.params, json.RawMessage(arguments))
	return string(args), err
}

func TestValidateTakesWhatModelsSend(t *testing.T) {
	for _, c := range []struct{ tool, sent, want string }{
		{"get_tabs", ``, `{}`},
		{"get_tabs", `null`, `{}`},
		{"navigate", `"{\"url\": \"a\"}"`, `{"url":"a"}`},
		{"type", `{"ref": "e1", "text": 4111111111111111, "clear": "False"}`, `{"clear":false,"ref":"e1","text":"4111111111111111"}`},
		{"type", `{"ref": "e1", "text": "", "target": null, "exact": ""}`, `{"clear":true,"ref":"e1","text":""}`},
		{"press_key", `{"key": "a", "ctrl": true}`, `{"ctrl":"true","key":"a"}`},
		{"snapshot", `{"maxElements": "1e9", "cursor": 200}`, `{"cursor":"200","maxElements":500}`},
		{"read_console", `{"level": "Warning"}`, `{"level":"warn","limit":50}`},
		{"upload_file", `{"ref": "e1", "paths": "a.txt"}`, `{"paths":["a.txt"],"ref":"e1"}`},
		{"group_tabs", `{"tabIds": "[1, \"2\"]"}`, `{"tabIds":[1,2]}`},
		{"wait_for", `{"condition": "{\"kind\": \"load\"}", "timeout": 60000}`, `{"condition":{"idleMs":500,"kind":"load"},"timeout":25000}`},
		{"wait_for_element", `{"selector": "p"}`, `{"selector":"p","timeout":5000}`},
	} {
		if got, err := validated(c.tool, c.sent); got != c.want || err != nil {
			t.Errorf("%s %s = %s, %v; want %s", c.tool, c.sent, got, err, c.want)
		}
	}
}

func TestValidateNamesTheMistake(t *testing.T) {
	for _, c := range []struct{ tool, sent, want string }{
		{"navigate", `{"url": "a"`, "not valid JSON"},
		{"navigate", `{"url": "a"} {}`, "not valid JSON"},
		{"navigate", `["a"]`, "must be a JSON object"},
		{"navigate", `{"url": "` + strings.Repeat("a", maxArguments) + `"}`, "larger than"},
		{"reload", `{"tabId": 3}`, `unknown argument "tabId"`},
		{"scroll", `{"amount": -5}`, `"amount" must be at least 0`},
		{"scroll", `{"amount": "NaN"}`, `"amount" must be a number`},
		{"type", `{"text": "x", "clear": "s3cret"}`, `"clear" must be true or false`},
		{"upload_file", `{"paths": []}`, `"paths" is empty`},
		{"fill_form", `{"assignments": [{"kind": "text"}, {"text": "s3cret"}]}`, `"assignments[1].kind" is missing`},
	} {
		_, err := validated(c.tool, c.sent)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s %.60s: %v; want %q", c.tool, c.sent, err, c.want)
		}
	}
}

func FuzzArguments(f *testing.F) {
	f.Add(uint8(0), `{"url": "example.com"}`)
	f.Add(uint8(27), `{"assignments": "[{\"kind\": \"files\", \"paths\": 1e400}]"}`)
	session := NewSession(Options{})
	f.Fuzz(func(t *testing.T, index uint8, sent string) {
		tool := allTools()[int(index)%len(allTools())]
		if !json.Valid(session.RedactArguments(tool.name, json.RawMessage(sent))) {
			t.Error("the redacted arguments are not JSON")
		}
		if once, err := validate(tool.params, json.RawMessage(sent)); err == nil && len(once) <= maxArguments {
			if twice, err := validate(tool.params, once); err != nil || string(twice) != string(once) {
				t.Errorf("%s became %s, then %s, %v", sent, once, twice, err)
			}
		}
		if address, err := normalAddress(sent); err == nil {
			if again, _ := normalAddress(address); !strings.HasPrefix(again, strings.SplitN(address, ":", 2)[0]+":") {
				t.Errorf("%q changes its scheme from %q to %q", sent, address, again)
			}
		}
	})
}

func TestRedactArguments(t *testing.T) {
	session := NewSession(Options{})
	for _, c := range []struct{ tool, sent, want string }{
		{"browser_type", `{"ref": "e1", "text": 493021, "clear": true}`, `{"clear":true,"ref":"e1","text":"[REDACTED]"}`},
		{"browser_type", `{"txet": "s3cret"}`, `{"txet":"[REDACTED]"}`},
		{"browser_find_element", `{"text": "Sign in"}`, `{"text":"Sign in"}`},
		{"browser_press_key", `{"key": "s"}`, `{"key":"[REDACTED]"}`},
		{"browser_press_key", `{"key": "Enter"}`, `{"key":"Enter"}`},
		{"browser_navigate", `{"url": "https://a.test/?page=2&token=s3cret"}`, `{"url":"https://a.test/?page=2&token=[REDACTED]"}`},
		{"browser_fill_form", `{"assignments": [{"kind": "files", "paths": ["/home/ann/cv.pdf"]}]}`, `{"assignments":[{"kind":"files","paths":["cv.pdf"]}]}`},
		{"browser_wait_for", `{"condition": "{\"value\": \"s3cret\"}", "timeout": 5}`, `{"condition":"[REDACTED]","timeout":5}`},
		{"browser_wait_for", `{"condition": {"kind": "text", "text": "Saved"}}`, `{"condition":{"kind":"text","text":"Saved"}}`},
		{"browser_type", `"s3cret"`, `{}`},
	} {
		if got := string(session.RedactArguments(c.tool, json.RawMessage(c.sent))); got != c.want {
			t.Errorf("%s %s = %s, want %s", c.tool, c.sent, got, c.want)
		}
	}
}

func TestNormalAddress(t *testing.T) {
	for written, want := range map[string]string{
		"example.com":               "https://example.com/",
		" example.com/a?b=c d ":     "https://example.com/a?b=c d",
		"//example.com#top":         "https://example.com/#top",
		"localhost:3000/app":        "http://localhost:3000/app",
		"app.test":                  "http://app.test/",
		"[::1]:8080":                "http://[::1]:8080/",
		"10.0.0.5":                  "http://10.0.0.5/",
		"example.com:443":           "https://example.com:443/",
		"HTTP://example.com/100%":   "http://example.com/100%",
		`https://a.test\@b.test/`:   "https://a.test/@b.test/",
		"\x01Java\nScript:alert(1)": "javascript:alert(1)",
		"about:blank":               "about:blank",
		"":                          "",
		"/etc/passwd":               "",
		"http://":                   "",
		"how to brew tea":           "",
	} {
		if got, err := normalAddress(written); got != want || (err != nil) != (want == "") {
			t.Errorf("normalAddress(%q) = %q, %v; want %q", written, got, err, want)
		}
	}
}

func TestPNGName(t *testing.T) {
	for asked, want := range map[string]string{
		"":               "screenshot-20300102-030405.png",
		"..":             "screenshot-20300102-030405.png",
		"home page.PNG":  "home page.png",
		`..\..\run.bat`:  "run.bat.png",
		"/etc/.a:b?.jpg": "a-b.png",
	} {
		if got := pngName(asked, time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)); got != want {
			t.Errorf("pngName(%q) = %q, want %q", asked, got, want)
		}
	}
}

func TestResultsAreCapped(t *testing.T) {
	long := strings.Repeat("é", maxResult)
	got := compose(long, long, long, maxResult)
	if len(got) > maxResult || !strings.Contains(got, "did not fit") || !strings.Contains(got, fenceClose) || strings.ToValidUTF8(got, "") != got {
		t.Errorf("a result of %d bytes is over the cap, cut badly, or silent about it", len(got))
	}
}

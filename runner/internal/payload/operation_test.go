package payload

import (
	"net/http"
	"strings"
	"testing"
)

func TestOperation(t *testing.T) {
	for _, c := range []struct{ query, header, body, want string }{
		{"?v=1&q=shoes", "", `{"id": 7, "rows": [{"type": "tab"}]}`, ""},
		{"?action=list&page=2", "", "", "action=list"},
		{"?1798692943993", "", `{"type": "text/plain"}`, ""},
		{"?delete", "", "", "delete"},
		{"?/remove", "", "", "/remove"},
		{"?handler=Delete&rest_route=/wp/v2/posts", "", "__EVENTTARGET=grid$drop", "__EVENTTARGET=grid$drop handler=Delete rest_route=/wp/v2/posts"},
		{"", "", `{"bulkAction": "archive", "action_type": "move", "transaction": "t1"}`, "action_type=move bulkAction=archive"},
		{"", "", "id=7&_method=DELETE&drop=Drop", "_method=DELETE drop"},
		{"", "DELETE", "", "x-http-method-override=DELETE"},
		{"", "", `[{"method": "a.get"}, {"method": "a.remove"}]`, "method=a.get method=a.remove"},
		{"", "", `{"cmd": "ls -l"}`, "cmd=~f0f40cf78dab"},
		{"", "", `{"query": "mutation M { markSeen: leave ...F } fragment F on Mutation { pay ...F }"}`, "mutation=leave mutation=pay"},
		{"", "", `{"operationName": "Star", "extensions": {"persistedQuery": {"sha256Hash": "ab12"}}}`, "operationName=Star sha256Hash=ab12"},
	} {
		headers := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
		headers.Set("X-HTTP-Method-Override", c.header)
		if got := strings.Join(Operation("https://a.test/"+c.query, headers, []byte(c.body)), " "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestMessages(t *testing.T) {
	for message, want := range map[string][2]string{
		"delete all":             {"", "=delete all"},
		"PING":                   {"type=ping", "=PING"},
		"3":                      {"type=pong", "=3"},
		`42["say",{"to":"ann"}]`: {"event=say", "[0]=say [1].to=ann"},
		`DROP 7 {"why":"old"}`:   {"", "why=old (around the JSON)=DROP 7"},
		"\x06\x00{\x00\x00shell" + `{"msg_type":"execute_request"}{}{"code":"1+1"}`: {"msg_type=execute_request", "msg_type=execute_request code=1+1 (around the JSON)=shell"},
		`{"type":"subscribe","payload":{"query":"mutation { pay }"}}`:               {"mutation=pay", "type=subscribe payload.query=mutation { pay }"},
	} {
		words, _ := MessageOperation("http://a.test/?EIO=4", []byte(message))
		var shown []string
		for _, value := range Message([]byte(message)) {
			shown = append(shown, value.Name+"="+value.Text)
		}
		if got := [2]string{strings.Join(words, " "), strings.Join(shown, " ")}; got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

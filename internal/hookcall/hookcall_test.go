package hookcall

import (
	"bytes"
	"io"
	"net"
	"net/http/httptest"
	"reflect"
	"testing"
	"time"
)

var sample = Call{
	Kind: Decide, Agent: "claude", Mode: "full-auto", Cwd: "/a b/é",
	Env:     map[string]string{"A": "x=y\n", "EMPTY": ""},
	Payload: []byte("\x00{}\x00\x00\xff"),
}

func TestACallArrivesAsItWasSent(t *testing.T) {
	for _, call := range []Call{sample, {Kind: Ended, Env: map[string]string{}, Payload: []byte{}}} {
		data := call.Bytes()
		got, err := Read(bytes.NewReader(data), 100)
		if err != nil || !reflect.DeepEqual(got, call) || !Starts(data[0]) {
			t.Errorf("sent %+v, got %+v, %v", call, got, err)
		}
	}
}

func TestABrokenCallIsAnError(t *testing.T) {
	data := sample.Bytes()
	for size := range data {
		if call, err := Read(bytes.NewReader(data[:size]), 100); err == nil {
			t.Errorf("its first %d bytes gave %+v", size, call)
		}
	}
	if call, err := Read(bytes.NewReader(data), 10); err == nil {
		t.Errorf("over the limit, it gave %+v", call)
	}
	if call, err := Read(bytes.NewReader([]byte("\x01\n\x00\x00\x00\x07claude\x00")), 100); err == nil {
		t.Errorf("without its other texts, it gave %+v", call)
	}
}

func TestAnOlderServiceRefusesAtOnce(t *testing.T) {
	server := httptest.NewServer(nil)
	defer server.Close()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	_, _ = conn.Write((&Call{Kind: Decide, Payload: []byte("{}")}).Bytes())
	if reply, err := io.ReadAll(conn); !bytes.HasPrefix(reply, []byte("HTTP/1.1 400")) {
		t.Errorf("it answered %q, %v", reply, err)
	}
}

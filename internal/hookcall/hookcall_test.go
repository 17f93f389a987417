package hookcall

import (
	"bytes"
	"reflect"
	"testing"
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
	if call, err := Read(bytes.NewReader([]byte("\x01\x00\x00\x00\x07claude\x00")), 100); err == nil {
		t.Errorf("without its other texts, it gave %+v", call)
	}
}

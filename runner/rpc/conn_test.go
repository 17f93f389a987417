package rpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

func pair(t *testing.T, client, server *Mux) (*Conn, *Conn) {
	t.Helper()
	a, b := net.Pipe()
	left, right := NewConn(Lines(a, a), client), NewConn(Lines(b, b), server)
	t.Cleanup(func() {
		_ = left.Close()
		_ = right.Close()
	})
	return left, right
}

type sum struct{ A, B int }

func testMux() *Mux {
	var mux Mux
	Handle(&mux, "add", func(_ context.Context, p sum) (int, error) { return p.A + p.B, nil })
	Handle(&mux, "fail", func(context.Context, struct{}) (any, error) { return nil, errors.New("no luck") })
	Handle(&mux, "panic", func(context.Context, struct{}) (any, error) { panic("oops") })
	return &mux
}

func TestAnswersOnTheWire(t *testing.T) {
	const next = `{"jsonrpc":"2.0","id":"next","method":"add"}`
	for name, test := range map[string]struct{ send, want string }{
		"result":         {`{"jsonrpc":"2.0","id":"a","method":"add","params":{"a":1,"b":2}}`, `{"jsonrpc":"2.0","id":"a","result":3}`},
		"id zero":        {`{"jsonrpc":"2.0","id":0,"method":"add"}`, `"id":0,"result":0`},
		"CRLF and blank": {"\r\n" + `{"jsonrpc":"2.0","id":1,"method":"add"}` + "\r", `"id":1,"result":0`},
		"failure":        {`{"jsonrpc":"2.0","id":1,"method":"fail"}`, `"id":1,"error":{"code":-32000,"message":"no luck"}`},
		"panic":          {`{"jsonrpc":"2.0","id":1,"method":"panic"}`, `"id":1,"error":{"code":-32603`},
		"unknown method": {`{"jsonrpc":"2.0","id":1,"method":"nope"}`, `"id":1,"error":{"code":-32601`},
		"mistyped param": {`{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":"x"}}`, `-32602,"message":"invalid params: \"A\" cannot be a JSON string`},
		"not JSON":       {`{"jsonrpc":`, `"id":null,"error":{"code":-32700`},
		"no version":     {`{"id":7,"method":"add"}`, `"id":7,"error":{"code":-32600`},
		"no method":      {`{"jsonrpc":"2.0","id":7}`, `"id":7,"error":{"code":-32600`},
		"object as id":   {`{"jsonrpc":"2.0","id":{},"method":"add"}`, `"id":null,"error":{"code":-32600`},
		"not an object":  {`42`, `"id":null,"error":{"code":-32600`},
		"empty batch":    {`[]`, `"id":null,"error":{"code":-32600`},
		"huge batch":     {"[" + strings.Repeat("1,", maxServing) + "1]", `a batch holds 1 to 1024`},
		"batch": {
			`[{"jsonrpc":"2.0","id":1,"method":"add"},{"jsonrpc":"2.0","method":"add"},5]`,
			`[{"jsonrpc":"2.0","id":1,"result":0},{"jsonrpc":"2.0","id":null,"error":{"code":-32600`,
		},
		"notification": {`{"jsonrpc":"2.0","method":"nope"}` + "\n" + next, `"id":"next"`},
	} {
		t.Run(name, func(t *testing.T) {
			ours, theirs := net.Pipe()
			defer NewConn(Lines(theirs, theirs), testMux()).Close()
			replies := bufio.NewReader(ours)
			for _, step := range [][2]string{{test.send, test.want}, {next, `"id":"next","result":0`}} {
				if _, err := io.WriteString(ours, step[0]+"\n"); err != nil {
					t.Fatal(err)
				}
				if got, err := replies.ReadString('\n'); !strings.Contains(got, step[1]) {
					t.Fatalf("got %s (%v), want %s", got, err, step[1])
				}
			}
		})
	}
}

func TestNotificationsComeInOrderAndBeforeTheReply(t *testing.T) {
	var client, server Mux
	var got, want []int
	On(&client, "step", func(_ context.Context, n []int) { got = append(got, n...) })
	Handle(&server, "count", func(ctx context.Context, _ struct{}) (bool, error) {
		for n := range 500 {
			want = append(want, n)
			if err := Peer(ctx).Notify("step", []int{n}); err != nil {
				return false, err
			}
		}
		return true, nil
	})
	conn, _ := pair(t, &client, &server)
	if err := conn.Call(t.Context(), "count", nil, nil); err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %v, %v", got, err)
	}
}

func TestAHandlerCanCallItsCaller(t *testing.T) {
	var server Mux
	Handle(&server, "double", func(ctx context.Context, p sum) (total int, err error) {
		err = Peer(ctx).Call(ctx, "add", sum{p.A, p.A}, &total)
		return total, err
	})
	conn, _ := pair(t, testMux(), &server)
	var got int
	if err := conn.Call(t.Context(), "double", sum{A: 21}, &got); err != nil || got != 42 {
		t.Fatalf("got %d, %v", got, err)
	}
}

func TestAnAbandonedCallEndsItsHandler(t *testing.T) {
	for name, want := range map[string]error{"cancelled": context.Canceled, "peer closed": ErrClosed} {
		t.Run(name, func(t *testing.T) {
			started, ended := make(chan struct{}), make(chan struct{})
			var server Mux
			Handle(&server, "wait", func(ctx context.Context, _ struct{}) (any, error) {
				close(started)
				<-ctx.Done()
				close(ended)
				return nil, ctx.Err()
			})
			conn, peer := pair(t, nil, &server)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				if <-started; name == "cancelled" {
					cancel()
				} else {
					_ = peer.Close()
				}
			}()
			if err := conn.Call(ctx, "wait", nil, nil); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
			<-ended
		})
	}
}

func TestAPeerThatDoesNotReadIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, _ := net.Pipe()
		conn := NewConn(Lines(ours, ours), nil)
		defer conn.Close()
		large := json.RawMessage(`"` + strings.Repeat("x", maxMessage/2) + `"`)
		for range 10 {
			if err := conn.Notify("fill", large); errors.Is(err, ErrClosed) {
				return
			}
		}
		t.Error("the queue grew without limit")
	})
}

func FuzzConn(f *testing.F) {
	f.Add([]byte(`{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":1}}`))
	f.Add([]byte(`[{"jsonrpc":"2.0","id":"x","method":"fail"},{"jsonrpc":"2.0","id":1,"result":null},7]`))
	f.Add([]byte(`{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":1}}` + "\n{"))
	f.Fuzz(func(t *testing.T, input []byte) {
		ours, theirs := net.Pipe()
		defer NewConn(Lines(theirs, theirs), testMux()).Close()
		defer ours.Close()
		const last = `{"jsonrpc":"2.0","id":"the last one","method":"nope"}`
		go func() { _, _ = ours.Write(slices.Concat(input, []byte("\n"+last+"\n"))) }()
		for replies := Lines(ours, ours); ; {
			reply, err := replies.Read()
			if err != nil || !json.Valid(reply) {
				t.Fatalf("got %q, %v", reply, err)
			}
			if strings.Contains(string(reply), "the last one") {
				return
			}
		}
	})
}

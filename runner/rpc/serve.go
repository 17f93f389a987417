package rpc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
)

func (c *Conn) read() {
	for c.Err() == nil {
		data, err := c.transport.Read()
		if errors.Is(err, errTooLarge) {
			c.send(response(nil, nil, Errorf(codeInvalidRequest, "%v", err)))
		}
		if err != nil {
			c.fail(err)
			return
		}
		if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) && json.Valid(data) {
			c.receiveBatch(data)
			continue
		}
		c.receive(data, func(reply []byte) {
			if reply != nil {
				c.send(reply)
			}
		})
	}
}

// receive handles one message. It calls finish once, with the reply or with nil when none is due.
func (c *Conn) receive(data []byte, finish func(reply []byte)) {
	m, invalid := parse(data)
	switch {
	case invalid != nil:
		finish(response(m.ID, nil, invalid))
	case m.isResponse():
		if done := c.forget(string(m.ID)); m.Error != nil {
			done(nil, m.Error)
		} else {
			done(m.Result, nil)
		}
		finish(nil)
	case m.Method == cancelMethod:
		c.cancel(m.Params)
		finish(nil)
	default:
		c.serve(m, func(result any, err error) {
			if m.ID == nil {
				finish(nil)
				return
			}
			finish(response(m.ID, result, err))
		})
	}
}

func (c *Conn) serve(m message, finish func(any, error)) {
	served := c.mux.lookup(m.Method)
	if served.ordered {
		finish(served.call(c.ctx, m))
		return
	}
	ctx, done, ok := c.begin(string(m.ID))
	if !ok {
		finish(nil, Errorf(CodeFailed, "%d requests are in progress: wait for one to end", maxServing))
		return
	}
	go func() {
		result, err := served.call(ctx, m)
		done()
		finish(result, err)
	}()
}

// begin counts a request as in progress and makes it cancellable by its id.
func (c *Conn) begin(id string) (ctx context.Context, done func(), ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running >= maxServing {
		return nil, nil, false
	}
	ctx, cancel := context.WithCancel(c.ctx)
	c.running++
	c.serving[id] = cancel
	return ctx, func() {
		cancel()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.running--
		delete(c.serving, id)
	}, true
}

func (c *Conn) cancel(raw json.RawMessage) {
	var params cancelParams
	if json.Unmarshal(raw, &params) != nil || params.ID == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel := c.serving[string(params.ID)]; cancel != nil {
		cancel()
	}
}

func (c *Conn) receiveBatch(data []byte) {
	entries, ok := splitBatch(data)
	if !ok {
		c.send(response(nil, nil, Errorf(codeInvalidRequest, "a batch holds 1 to %d requests", maxServing)))
		return
	}
	replies := make([][]byte, len(entries))
	var pending sync.WaitGroup
	pending.Add(len(entries))
	for i, entry := range entries {
		c.receive(entry, func(reply []byte) {
			replies[i] = reply
			pending.Done()
		})
	}
	go func() {
		pending.Wait()
		if due := slices.DeleteFunc(replies, func(reply []byte) bool { return reply == nil }); len(due) > 0 {
			c.send(slices.Concat([]byte("["), bytes.Join(due, []byte(",")), []byte("]")))
		}
	}()
}

// splitBatch stops at the limit, so that a huge batch costs no more than a full one.
func splitBatch(data []byte) (entries []json.RawMessage, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if _, err := decoder.Token(); err != nil {
		return nil, false
	}
	for decoder.More() {
		var entry json.RawMessage
		if len(entries) == maxServing || decoder.Decode(&entry) != nil {
			return nil, false
		}
		entries = append(entries, entry)
	}
	return entries, len(entries) > 0
}

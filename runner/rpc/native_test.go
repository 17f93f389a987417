package rpc

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
)

type buffer struct{ bytes.Buffer }

func (*buffer) Close() error { return nil }

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte("x"), len(p))), nil }

func TestLargeMessagesAreChunked(t *testing.T) {
	for name, test := range map[string]struct {
		text    string
		chunked bool
	}{
		"at the limit":      {strings.Repeat("a", nativeLimit-2), false},
		"one byte more":     {strings.Repeat("a", nativeLimit-1), true},
		"wide characters":   {"a" + strings.Repeat("😀é", nativeLimit/3), true},
		"grows when quoted": {strings.Repeat(`\"`+"\u2028", nativeLimit/2), true},
	} {
		t.Run(name, func(t *testing.T) {
			var wire buffer
			message, transport := `"`+test.text+`"`, Native(&wire, &wire)
			if err := transport.Write([]byte(message)); err != nil {
				t.Fatal(err)
			}
			var whole strings.Builder
			for piece := (chunk{}); !piece.Last; whole.WriteString(piece.Text) {
				frame, err := transport.Read()
				if err != nil || len(frame) > nativeLimit {
					t.Fatalf("a frame of %d bytes, %v", len(frame), err)
				}
				if !test.chunked {
					piece = chunk{Text: string(frame), Last: true}
				} else if err := json.Unmarshal(frame, &piece); err != nil {
					t.Fatal(err)
				}
			}
			if whole.String() != message {
				t.Error("the pieces do not add up to the message")
			}
		})
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	header := func(size uint32) io.Reader { return bytes.NewReader(binary.LittleEndian.AppendUint32(nil, size)) }
	for name, test := range map[string]struct {
		transport Transport
		want      error
	}{
		"too large, before its body": {Native(header(maxMessage+1), nil), errTooLarge},
		"cut-off body":               {Native(io.MultiReader(header(9), strings.NewReader("{}")), nil), io.ErrUnexpectedEOF},
		"cut-off length":             {Native(strings.NewReader("\x01"), nil), io.ErrUnexpectedEOF},
		"a line with no end":         {Lines(endless{}, nil), errTooLarge},
	} {
		if _, err := test.transport.Read(); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestAMessageStaysOnOneLine(t *testing.T) {
	var wire buffer
	if err := Lines(nil, &wire).Write([]byte("{\n}")); err != nil || wire.String() != "{ }\n" {
		t.Errorf("got %q, %v", wire.String(), err)
	}
}

func FuzzNative(f *testing.F) {
	f.Add([]byte("\x02\x00\x00\x00{}\x00\x00\x00\x00"))
	f.Add([]byte("\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, input []byte) {
		var output buffer
		for transport := Native(bytes.NewReader(input), &output); ; {
			message, err := transport.Read()
			if err != nil || len(message) > nativeLimit {
				break
			}
			if err := transport.Write(message); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.HasPrefix(input, output.Bytes()) {
			t.Errorf("read %q, and wrote it back as %q", input, output.Bytes())
		}
	})
}

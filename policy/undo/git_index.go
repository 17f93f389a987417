package undo

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"slices"
)

// withoutStats returns a git index less its caches, which `git status` rewrites. So a snapshot's
// index changes only with what is staged. One that it cannot read comes back as it is.
func withoutStats(index []byte) []byte {
	for _, sum := range []hash.Hash{sha1.New(), sha256.New()} {
		if bare, ok := stripIndex(index, sum.Size()); ok {
			sum.Write(bare)
			return sum.Sum(bare)
		}
	}
	return slices.Clone(index)
}

// stripIndex follows gitformat-index, and leaves off the checksum.
func stripIndex(index []byte, idSize int) ([]byte, bool) {
	const header, statSize, modeAt, extended, longName = 12, 40, 24, 0x4000, 0xfff
	if len(index) < header+idSize || string(index[:4]) != "DIRC" {
		return nil, false
	}
	data, at := slices.Clone(index[:len(index)-idSize]), header
	compressed := binary.BigEndian.Uint32(data[4:]) == 4
	for range binary.BigEndian.Uint32(data[8:]) {
		name := at + statSize + idSize + 2
		if name >= len(data) {
			return nil, false
		}
		clear(data[at : at+modeAt])
		clear(data[at+modeAt+4 : at+statSize])
		flags := binary.BigEndian.Uint16(data[name-2:])
		if flags&extended != 0 {
			name += 2
		}
		for more := compressed; more && name < len(data); name++ { // how much of the last name it drops
			more = data[name]&0x80 != 0
		}
		length := bytes.IndexByte(data[min(name, len(data)):], 0)
		switch {
		case length < 0, !compressed && min(length, longName) != int(flags&longName):
			return nil, false
		case compressed:
			at = name + length + 1
		default:
			at += (name - at + length + 8) &^ 7
		}
	}
	if at > len(data) {
		return nil, false
	}
	bare := data[:at:at]
	for at+8 <= len(data) {
		end := at + 8 + int(binary.BigEndian.Uint32(data[at+4:]))
		if end <= len(data) && data[at] > 'Z' { // an extension with a capital is optional
			bare = append(bare, data[at:end]...)
		}
		at = end
	}
	return bare, at == len(data)
}

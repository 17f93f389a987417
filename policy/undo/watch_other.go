//go:build !linux

package undo

import "os"

// Only Linux tells of changes with no delay. Elsewhere every scan lists every folder.
type watcher struct{ broken bool }

func newWatcher() *watcher { return nil }

func (*watcher) add(*os.File, string) {}

func (*watcher) changed() map[string]bool { return nil }

package supervisor

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

const maxLinks = 8

// change is a system call that would change a file, with its paths resolved.
type change struct {
	op         sandbox.Op // never OpenHow or Remove
	path, from string
	flags      int // of Open, Link and Rename
	mode       uint32
}

// change answers a system call that would change a file. The kernel reads the path again after we have, so
// where no mount backs the answer, it stops accidents and ordinary programs, and not one that races it.
func (c *command) change(call *call, described sandbox.Change) (int, error) {
	ch, err := call.readChange(described)
	if err != nil {
		return 0, err
	}
	if pathname.Within(ch.path, "/dev") {
		c.noteDevice(ch.path)
		return 0, errGoOn
	}
	path := c.refusedPath(ch)
	if path == "" && c.crossesMounts(ch) {
		return 0, call.move(ch)
	} else if path == "" {
		return 0, errGoOn
	}
	if !c.files.protects(path) && c.files.placeOf(path).access != writable {
		if call.findsReadOnly(filepath.Dir(path)) {
			c.noteMissedShim(int(call.thread))
			c.refuseChange(path, ch.op == sandbox.MakeFolder, ch.op == sandbox.Open)
		}
		return 0, errGoOn
	}
	if ch.op == sandbox.Rename && ch.from == path+".lock" && c.isGitConfig(path) {
		return 0, c.saveGitConfig(int(call.thread), path)
	}
	if c.mayCheckOut(ch) && c.isCheckout(int(call.thread), ch.path) {
		return call.perform(ch)
	}
	c.noteMissedShim(int(call.thread))
	c.refuseProtected(path)
	return 0, unix.EROFS
}

// refusedPath returns the path of a change that the limits forbid, or "" if it is for the kernel to make or to fail.
func (c *command) refusedPath(ch change) string {
	closed := func(path string) bool { return c.files.placeOf(path).access != writable || c.files.protects(path) }
	if ch.op == sandbox.Rename && (closed(ch.from) || c.holdsProtected(ch.from)) && disk.Exists(ch.from) {
		return ch.from
	}
	if !closed(ch.path) {
		if c.wouldBringProtected(ch) {
			return ch.path
		}
		return ""
	}
	info, err := os.Lstat(ch.path)
	exists, free := err == nil, c.files.placeOf(ch.path).access == writable
	switch ch.op {
	case sandbox.MakeFolder:
		// An empty folder is harmless, unless it takes a file's name.
		if exists || free && filepath.Ext(strings.TrimPrefix(filepath.Base(ch.path), ".")) == "" {
			return ""
		}
	case sandbox.RemoveFolder:
		if !exists || free {
			return ""
		}
	case sandbox.RemoveFile:
		if !exists {
			return ""
		}
	case sandbox.Open:
		if exists && !info.Mode().IsRegular() || !exists && ch.flags&unix.O_CREAT == 0 {
			return ""
		}
	}
	if free && strings.HasSuffix(ch.path, ".sample") { // `git init` fills .git/hooks with these
		return ""
	}
	return ch.path
}

// holdsProtected reports whether moving a folder would take a protected file from its place in a workspace.
func (c *command) holdsProtected(folder string) bool {
	isInside := func(path string) bool { return pathname.Within(path, folder) }
	return !slices.ContainsFunc(c.plan.Workspaces, isInside) &&
		slices.ContainsFunc(c.files.places, func(p place) bool { return p.access != writable && isInside(p.path) })
}

// wouldBringProtected reports whether a new name for a folder, or a link, would put something at a protected path below it.
func (c *command) wouldBringProtected(ch change) bool {
	if ch.op != sandbox.Rename && ch.op != sandbox.Link && ch.op != sandbox.Symlink {
		return false
	}
	for _, protected := range slices.Concat(c.files.protect, c.plan.Limits.ProtectExisting) {
		if protected == ch.path || !pathname.Within(protected, ch.path) {
			continue
		}
		_, notLink := os.Readlink(ch.from)
		if ch.op == sandbox.Symlink || notLink == nil || disk.Exists(ch.from+strings.TrimPrefix(protected, ch.path)) {
			return true
		}
	}
	return false
}

// noteDevice explains the failure to open a device that the machine has and the sandbox lacks.
func (c *command) noteDevice(path string) {
	always := []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty", "/dev/ptmx", "/dev/pts", "/dev/shm"}
	if withinAny(path, always) || matchesAny(c.plan.Limits.Devices, path) {
		return
	}
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		c.refusals.add(refusal{what: "the device " + path, grant: c.grant("devices", path), path: path, routine: true})
	}
}

// findsReadOnly is false for a caller with mounts of its own, such as bubblewrap while it sets up the sandbox.
func (c *call) findsReadOnly(folder string) bool {
	var mount unix.Statfs_t
	return disk.Exists(folder) && unix.Statfs(fmt.Sprintf("/proc/%d/root%s", c.thread, folder), &mount) == nil && mount.Flags&unix.ST_RDONLY != 0
}

// readChange returns errGoOn for a call that changes nothing, or that fails by itself.
func (c *call) readChange(described sandbox.Change) (ch change, err error) {
	ch.op = described.Op
	after := described.Name.Path + 1
	switch ch.op {
	case sandbox.Open:
		ch.flags, ch.mode = int(int32(c.args[after])), uint32(c.args[after+1])
	case sandbox.OpenHow:
		how, _ := c.read(after, make([]byte, 16))
		if len(how) < 16 {
			return ch, unix.EFAULT
		}
		ch.op, ch.flags, ch.mode = sandbox.Open, int(binary.NativeEndian.Uint64(how)), uint32(binary.NativeEndian.Uint64(how[8:]))
		if ch.flags&sandbox.WriteFlags == 0 {
			return ch, errGoOn
		}
	case sandbox.MakeFolder:
		ch.mode = uint32(c.args[after])
	case sandbox.Remove:
		ch.op = sandbox.RemoveFile
		if c.args[after]&unix.AT_REMOVEDIR != 0 {
			ch.op = sandbox.RemoveFolder
		}
	case sandbox.Link, sandbox.Rename:
		if c.number == unix.SYS_LINKAT || c.number == unix.SYS_RENAMEAT2 {
			ch.flags = int(int32(c.args[after]))
		}
		ch.from, _ = c.resolve(described.From, ch.op == sandbox.Link && ch.flags&unix.AT_SYMLINK_FOLLOW != 0) // an open file can be linked by no path
	}
	follows := ch.op == sandbox.Write || ch.op == sandbox.Open && ch.flags&(unix.O_EXCL|unix.O_NOFOLLOW) == 0
	ch.path, err = c.resolve(described.Name, follows)
	return ch, err
}

func (c *call) readPath(arg int) (string, error) {
	var buffer [unix.PathMax]byte
	text, err := c.read(arg, buffer[:256]) // most are short, and the copy is a good part of the cost
	if err == nil && bytes.IndexByte(text, 0) < 0 {
		text, err = c.read(arg, buffer[:])
	}
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text), err
}

// resolve returns the absolute path that a call's arguments name, with no links in its folder and, if follow, none at its end.
func (c *call) resolve(name sandbox.Name, follow bool) (string, error) {
	path, err := c.readPath(name.Path)
	if err != nil {
		return "", err
	}
	from := int32(unix.AT_FDCWD)
	if name.Dir >= 0 {
		from = int32(c.args[name.Dir])
	}
	for range maxLinks {
		if clean := filepath.Clean(path); pathname.Within(clean, "/dev") && !pathname.Within(clean, "/dev/fd") && !strings.Contains(path, "..") {
			return clean, nil
		}
		folder, last := filepath.Split(strings.TrimRight(path, "/"))
		if last == "" || last == "." || last == ".." {
			return "", errGoOn
		}
		if folder, err = c.realFolder(from, folder); err != nil || pathname.Within(folder, "/proc") {
			return "", errGoOn
		}
		path = filepath.Join(folder, last)
		if !follow {
			break
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = target
		if !filepath.IsAbs(target) {
			path = folder + "/" + target
		}
	}
	return path, nil
}

func (c *call) realFolder(from int32, folder string) (string, error) {
	fd, err := c.open(from, folder)
	if err != nil {
		return "", err
	}
	defer unix.Close(fd)
	return os.Readlink(ownPath(fd))
}

package tools

import (
	"context"
	"fmt"
	"io"
	"mime"
	"os"
	"path/filepath"
	"strings"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

// maxUpload caps the files of one upload together, in bytes.
const maxUpload = 25 << 20

// localFile is a file to upload, as it was when the guard was asked.
type localFile struct {
	given, resolved string
	info            os.FileInfo
}

func (f localFile) name() string { return filepath.Base(f.given) }

// localFiles finds files without opening them.
func (c *call) localFiles(paths []string) ([]localFile, error) {
	var files []localFile
	var size int64
	for _, path := range paths {
		file := localFile{given: c.session.absolute(path)}
		var err error
		if file.resolved, err = filepath.EvalSymlinks(file.given); err == nil {
			file.info, err = os.Stat(file.resolved)
		}
		if err != nil || !file.info.Mode().IsRegular() {
			return nil, fmt.Errorf("%q is not an existing file. Give its full path, or one from the workspace", file.name())
		}
		if size += file.info.Size(); size > maxUpload {
			return nil, fmt.Errorf("the files are larger than %d MB together. Ask the user to upload them", maxUpload>>20)
		}
		files, c.paths = append(files, file), append(c.paths, file.given, file.resolved)
	}
	return files, nil
}

func (s *Session) absolute(path string) string {
	path = home.ExpandTilde(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return filepath.Join(s.dir, path)
}

// fileReads lets the guard judge both a link's name and what it leads to.
func fileReads(files []localFile) []policy.Action {
	var actions []policy.Action
	for _, file := range files {
		actions = append(actions, policy.Action{Kind: policy.KindFile, Op: "read", Path: file.given})
		if file.resolved != file.given {
			actions = append(actions, policy.Action{Kind: policy.KindFile, Op: "read", Path: file.resolved})
		}
	}
	return actions
}

// read returns the file's content, if it is still the file that was judged.
func (f localFile) read() (browser.File, error) {
	opened, err := os.Open(f.resolved)
	if err != nil {
		return browser.File{}, err
	}
	defer opened.Close()
	if now, err := opened.Stat(); err != nil || !os.SameFile(now, f.info) || now.Size() != f.info.Size() {
		return browser.File{}, fmt.Errorf("%q has changed since the upload was asked for. Nothing was uploaded. Try again", f.name())
	}
	data := make([]byte, f.info.Size())
	_, err = io.ReadFull(opened, data)
	kind, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(f.given)), ";")
	return browser.File{Name: f.name(), Type: kind, Data: data}, err
}

func (c *call) upload(ctx context.Context, element *browser.Element, files []localFile) (string, error) {
	contents, names := make([]browser.File, len(files)), make([]string, len(files))
	for i, file := range files {
		var err error
		if contents[i], err = file.read(); err != nil {
			return "", err
		}
		names[i] = fmt.Sprintf("%q", file.name())
	}
	c.session.uploaded.add(element.Document.Origin, contents)
	c.recordUpload(ctx, element, files)
	return fmt.Sprintf("Gave %s to %s.", strings.Join(names, ", "), element.Label), element.Upload(ctx, contents)
}

func planUpload(ctx context.Context, c *call, args struct {
	target
	Paths []string
},
) (step, error) {
	files, err := c.localFiles(args.Paths)
	if err != nil {
		return step{}, err
	}
	args.isField = true
	element, err := c.resolve(ctx, args.target)
	if err != nil {
		return step{}, err
	}
	return step{append([]policy.Action{onElement(KindUpload, element)}, fileReads(files)...), func(ctx context.Context) (report, error) {
		summary, err := c.upload(ctx, element, files)
		return report{summary: summary}, err
	}}, nil
}

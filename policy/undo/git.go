package undo

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/gitpath"
)

// emptyBlob is git's name for no content.
const emptyBlob = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"

var gitProgram atomic.Pointer[string]

func findGit() (string, error) {
	if found := gitProgram.Load(); found != nil {
		return *found, nil
	}
	path, err := gitpath.Find()
	if err == nil {
		gitProgram.Store(&path)
	}
	return path, err
}

// git prepares a command on the store's repository. No config of the user's or the project's reaches it.
func (s *Store) git(ctx context.Context, args ...string) *exec.Cmd {
	program, err := findGit()
	cmd := gitCommand(ctx, program, s.dir, []string{
		"core.compression=1", "core.fsync=none", "core.sharedRepository=0600", "core.protectNTFS=false", "core.protectHFS=false",
		"core.quotePath=false",
	}, args)
	cmd.Err = err
	return cmd
}

func gitCommand(ctx context.Context, program, gitDir string, settings, args []string) *exec.Cmd {
	all := []string{"--git-dir=" + gitDir}
	for _, setting := range settings {
		all = append(all, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, program, append(all, args...)...)
	cmd.Stderr = &bytes.Buffer{}
	cmd.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
	return cmd
}

// output runs git on the store.
func (s *Store) output(input string, args ...string) (string, error) {
	return run(s.git(context.Background(), args...), input)
}

func run(cmd *exec.Cmd, input string) (string, error) {
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	return string(out), gitError(cmd, err)
}

// eachBlob reads blobs of the store, in their order.
func (s *Store) eachBlob(ids []string, visit func(i int, content []byte) error) error {
	if len(ids) == 0 {
		return nil
	}
	cmd := s.git(context.Background(), "cat-file", "--batch=%(objectsize)")
	cmd.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	blobs := bufio.NewReader(pipe)
	for i := 0; i < len(ids) && err == nil; i++ {
		var content []byte
		if content, err = readBlob(blobs); err != nil {
			err = fmt.Errorf("a snapshot in %s is damaged: %w", s.dir, err)
		} else {
			err = visit(i, content)
		}
	}
	_ = pipe.Close()
	_ = cmd.Wait() // all that it had to give has been checked
	return err
}

func readBlob(blobs *bufio.Reader) ([]byte, error) {
	var size int
	if _, err := fmt.Fscanln(blobs, &size); err != nil {
		return nil, err
	}
	content := make([]byte, size+1) // a line break follows
	_, err := io.ReadFull(blobs, content)
	return content[:size], err
}

// blobID is git's name for some content.
func blobID(content []byte) string {
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", len(content))
	sum.Write(content)
	return hex.EncodeToString(sum.Sum(nil))
}

// files returns all that a snapshot has, by path.
func (s *Store) files(tree string) (map[string]state, error) {
	out, err := s.output("", "ls-tree", "-r", "-z", tree)
	files := map[string]state{}
	for line := range strings.SplitSeq(out, "\x00") {
		if head, inTree, ok := strings.Cut(line, "\t"); ok { // "MODE blob ID"
			class, path := parseTreePath(inTree)
			files[path] = state{class, head[strings.LastIndexByte(head, ' ')+1:]}
		}
	}
	return files, err
}

// gitError puts git's own first words in place of its exit status.
func gitError(cmd *exec.Cmd, err error) error {
	said, _, _ := strings.Cut(cmd.Stderr.(*bytes.Buffer).String(), "\n")
	switch {
	case err == nil || said == "":
	case strings.Contains(said, "Out of diskspace"), strings.Contains(said, "No space left"):
		return errors.New("the disk that holds the ttw home is full: free some space")
	default:
		return fmt.Errorf("git: %s", strings.TrimPrefix(said, "fatal: "))
	}
	return err
}

// checkIgnore reports whether the workspace's .gitignore files cover a folder. In doubt they do not.
func (s *Store) checkIgnore(root, folder string) bool {
	empty := inFolder(s.path("..", "empty")) // git wants a repository, and the project's has settings that run programs
	if empty.makeRepository() != nil {
		return false
	}
	cmd := empty.git(context.Background(), "--work-tree=.", "check-ignore", "--no-index", "--quiet", "./"+strings.TrimSuffix(folder, "/"))
	cmd.Dir = root
	return cmd.Run() == nil
}

// makeRepository makes the little that git needs, unless it is there.
func (s *Store) makeRepository() error {
	if _, err := os.Stat(s.path("HEAD")); err == nil {
		return nil
	}
	if err := errors.Join(os.MkdirAll(s.path("objects"), 0o700), os.MkdirAll(s.path("refs"), 0o700)); err != nil {
		return err
	}
	return atomicfile.Write(s.path("HEAD"), []byte("ref: refs/heads/main\n"), 0o600)
}

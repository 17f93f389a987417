package engine

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/bundle"
)

// MaxSize is the most that a bundle may hold, packed or unpacked.
const MaxSize = 16 << 20

var errTooLarge = fmt.Errorf("the bundle is larger than %d MiB", MaxSize>>20)

// Files is the content of a bundle, by slash-separated path: Rego modules, and
// data in files named data.json or data.yaml.
type Files map[string][]byte

// read parses the files as stock OPA would.
func (f Files) read(dir string) (bundle.Bundle, error) {
	loader := &memoryLoader{files: f, paths: slices.Sorted(maps.Keys(f))}
	read, err := bundle.NewCustomReader(loader).WithBaseDir(dir).
		WithProcessAnnotations(true).WithCapabilities(capabilities()).Read()
	return read, plain(err)
}

func modulesOf(read bundle.Bundle) map[string]*ast.Module {
	modules := make(map[string]*ast.Module, len(read.Modules))
	for _, module := range read.Modules {
		modules[module.Path] = module.Parsed
	}
	return modules
}

// memoryLoader hands Files to OPA's reader, which calls only NextFile.
type memoryLoader struct {
	bundle.DirectoryLoader
	files Files
	paths []string
}

func (l *memoryLoader) NextFile() (*bundle.Descriptor, error) {
	if len(l.paths) == 0 {
		return nil, io.EOF
	}
	path := l.paths[0]
	l.paths = l.paths[1:]
	return bundle.NewDescriptor(path, path, bytes.NewReader(l.files[path])), nil
}

// Key signs or verifies bundles.
type Key struct {
	Text      string // a PEM key, or the shared secret of an HS algorithm
	Algorithm string // a JWT algorithm; empty means RS256, as in OPA
}

// keyID is the name that `opa build` and `opa run` give a key unless told otherwise.
const keyID = "default"

func (k *Key) algorithm() string {
	if k.Algorithm == "" {
		return "RS256"
	}
	return k.Algorithm
}

func (k *Key) verification() *bundle.VerificationConfig {
	keys := map[string]*bundle.KeyConfig{keyID: {Key: k.Text, Algorithm: k.algorithm()}}
	return bundle.NewVerificationConfig(keys, keyID, "", nil)
}

// builtKey is the member of a manifest's metadata that says when the bundle was built, in RFC 3339.
const builtKey = "built"

// Pack makes a standard OPA bundle. With a key it is signed, and its manifest says when it was built.
func Pack(files Files, revision string, key *Key) ([]byte, error) {
	packed, err := files.read("")
	if err != nil {
		return nil, err
	}
	packed.Manifest.Revision = revision
	if key != nil {
		packed.Manifest.Metadata = map[string]any{builtKey: time.Now().UTC().Format(time.RFC3339Nano)}
		if err := packed.GenerateSignature(bundle.NewSigningConfig(key.Text, key.algorithm(), ""), keyID, true); err != nil {
			return nil, fmt.Errorf("cannot sign with %s: %w", key.algorithm(), err)
		}
	}
	var archive bytes.Buffer
	err = bundle.NewWriter(&archive).UseModulePath(true).Write(packed)
	return archive.Bytes(), err
}

// Unpack reads a standard OPA bundle, with all of its data as one data.json.
// With a key, it must carry a signature by that key over all of its content;
// with none, it must not be signed.
func Unpack(archive []byte, key *Key) (files Files, revision string, err error) {
	if err := checkSize(archive); err != nil {
		return nil, "", err
	}
	reader := bundle.NewReader(bytes.NewReader(archive)).WithProcessAnnotations(true)
	if key != nil {
		reader = reader.WithBundleVerificationConfig(key.verification())
	}
	read, err := reader.Read()
	if err != nil {
		return nil, "", explain(err)
	}
	files = Files{}
	for _, module := range read.Modules {
		files[strings.TrimPrefix(module.Path, "/")] = module.Raw
	}
	files["data.json"], err = json.Marshal(read.Data)
	return files, read.Manifest.Revision, err
}

// Built returns the time in the manifest of a bundle that [Unpack] has taken. It is zero if there is none.
func Built(archive []byte) time.Time {
	read, _ := bundle.NewReader(bytes.NewReader(archive)).WithSkipBundleVerification(true).Read()
	text, _ := read.Manifest.Metadata[builtKey].(string)
	built, _ := time.Parse(time.RFC3339, text)
	return built
}

// checkSize bounds the whole archive; OPA's own limit is for each file.
func checkSize(archive []byte) error {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return fmt.Errorf("not a bundle (a .tar.gz file): %w", err)
	}
	if size, _ := io.CopyN(io.Discard, unzipped, MaxSize+1); size > MaxSize {
		return errTooLarge
	}
	return nil
}

// explain says what the problems that OPA reports in its own terms mean.
func explain(err error) error {
	switch text := err.Error(); {
	case strings.Contains(text, "missing .signatures.json"):
		return fmt.Errorf("the bundle is not signed (%w)", err)
	case strings.Contains(text, "verification key not provided"):
		return errors.New("the bundle is signed: give the public key to verify it with")
	case strings.Contains(text, "digest mismatch"), strings.Contains(text, "bundle signature"):
		return fmt.Errorf("the bundle was changed after it was signed (%w)", err)
	case strings.Contains(text, "verify JWT signature"):
		return fmt.Errorf("the bundle's signature is not by this key (%w)", err)
	}
	return plain(err)
}

package argv

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"sync"

	"go.yaml.in/yaml/v3"
)

// namesKey matches the key `names` at the start of a text, with the lines that continue it.
var namesKey = regexp.MustCompile(`\Anames:.*(\n[ -].*)*`)

// Open indexes the files programs/NAME/data.yaml of a bundle by their names,
// and compiles each when it is first used, so that a start costs little however
// many there are. It is for a bundle that a test has put through [Load]: using
// a grammar that is wrong panics.
func Open(bundle fs.FS) (*Grammars, error) {
	files, err := fs.Glob(bundle, "programs/*/data.yaml")
	if err != nil {
		return nil, err
	}
	g := &Grammars{}
	for _, file := range files {
		if err := g.index(bundle, file); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return g, nil
}

func (g *Grammars) index(bundle fs.FS, file string) error {
	text, err := fs.ReadFile(bundle, file)
	if err != nil {
		return err
	}
	name, head := path.Base(path.Dir(file)), map[string]any{}
	if at := bytes.Index(append([]byte("\n"), text...), []byte("\nnames:")); at >= 0 {
		if err := yaml.Unmarshal(namesKey.Find(text[at:]), &head); err != nil {
			return err
		}
	}
	later := sync.OnceValue(func() *spec {
		var data any
		compiled := &Grammars{}
		err := yaml.Unmarshal(text, &data)
		if err == nil {
			err = compiled.add(name, data)
		}
		if err != nil {
			panic(fmt.Errorf("%s: %w", file, err))
		}
		e, _ := compiled.find(name)
		return e.spec
	})
	d := newDecoder(head)
	for _, alias := range append(d.words("names"), name) {
		d.check("names", g.programs.add(alias, entry{name: name, later: later}))
	}
	return d.finish()
}

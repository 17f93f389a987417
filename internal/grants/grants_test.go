package grants

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/home"
)

func TestSaveAndLoad(t *testing.T) {
	dir := home.Dir(t.TempDir())
	want := Grants{Read: []string{"https://a.test"}, Development: []string{"http://localhost:3000"}}
	if err := Save(dir, want); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if err := os.WriteFile(Path(dir), []byte(`{"version": 2, "read": ["https://a.test"]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(dir); err == nil || !strings.Contains(err.Error(), "upgrade") || got.Read != nil {
		t.Errorf("a newer format gave %+v, %v", got, err)
	}
}

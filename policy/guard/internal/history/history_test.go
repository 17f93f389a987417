package history

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	mail  = "https://mail.example.com"
	other = "https://other.test"
	text  = "The merger with Tern Holdings closes on the ninth of May."
)

func open(t *testing.T, dir home.Dir) *Session {
	t.Helper()
	s, err := (&Store{Home: dir}).Open("s")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func add(t *testing.T, s *Session, source, text string) {
	t.Helper()
	if err := s.Add(Read{Source: source, Site: true, SignedIn: true, Text: text}); err != nil {
		t.Fatal(err)
	}
}

func wantCarried(t *testing.T, s *Session, text string, sources ...string) {
	t.Helper()
	carried := s.Carried(Outgoing{Recipients: []string{other}, Decodings: Decodings(text), Composed: true})
	if got := slices.Sorted(maps.Keys(carried)); !slices.Equal(got, sources) {
		t.Errorf("%q carries %v, want %v", text, got, sources)
	}
}

func TestMergeKeepsTheOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var all, want prints
	for range 200 {
		from := len(all)
		for range random.IntN(20) {
			all = append(all, random.Uint64N(500))
		}
		want = slices.Sorted(slices.Values(append(want, all[from:]...)))
		if all.merge(from); !slices.Equal(all, want) {
			t.Fatalf("got %v", all)
		}
	}
}

// Stored fingerprints are of no use if the same text gets another.
func TestAFingerprintNeverChanges(t *testing.T) {
	if got := slices.Collect(phrases(text))[0]; got != (phrase{0xecc7270eb25bcc89, 0, 29}) {
		t.Errorf("got %#v", got)
	}
}

func TestPastTheLimitOfTextAllThatIsWrittenMayCarryIt(t *testing.T) {
	dir := home.Dir(t.TempDir())
	s := open(t, dir)
	add(t, s, mail, text)
	s.private = append(make(prints, maxPrivate-len(s.private)), s.private...)
	wantCarried(t, s, "anything")
	add(t, s, "https://late.test", "Order 55191 is held for a customs check.")
	for _, s := range []*Session{s, open(t, dir)} {
		wantCarried(t, s, "anything", "https://late.test")
		wantCarried(t, s, text, "https://late.test", mail)
	}
}

func TestSitesPastTheLimitShareAName(t *testing.T) {
	s := open(t, home.Dir(t.TempDir()))
	for i := range maxSources + 50 {
		add(t, s, fmt.Sprintf("https://%d.test", i), "")
	}
	add(t, s, mail, text)
	if sites := s.Facts().Sites; len(sites) != maxSources+1 || sites[maxSources] != Others {
		t.Errorf("%d sites, the last %s", len(sites), sites[len(sites)-1])
	}
	wantCarried(t, s, text, Others)
}

func TestADamagedRecordCountsAsAPrivateRead(t *testing.T) {
	dir := home.Dir(t.TempDir())
	s := open(t, dir)
	add(t, s, mail, text)
	if err := os.Truncate(s.file.path, 50); err != nil {
		t.Fatal(err)
	}
	add(t, open(t, dir), "https://late.test", "")
	if s = open(t, dir); !slices.Equal(s.Facts().Private, []string{Others}) {
		t.Errorf("got %+v", s.Facts())
	}
	wantCarried(t, s, "anything", Others)
}

func TestTwoProcessesShareASession(t *testing.T) {
	dir := home.Dir(t.TempDir())
	service := &Store{Home: dir}
	for _, source := range []string{"https://first.test", "https://second.test"} {
		own := strings.Repeat(source, 2)
		add(t, open(t, dir), source, own)
		s, err := service.Open("s")
		if err != nil {
			t.Fatal(err)
		}
		wantCarried(t, s, own, source)
	}
}

func FuzzDecodings(f *testing.F) {
	f.Add(`%zz%41\u00e9\ud83d&amp; dGhlIG1lcmdlciB3aXRo/_-` + "\n6d6572676572207769746")
	f.Fuzz(func(_ *testing.T, text string) {
		for _, decoded := range Decodings(text) {
			for p := range phrases(decoded) {
				excerpt(decoded[p.start:p.end])
			}
		}
	})
}

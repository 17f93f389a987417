package approval

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/internal/home"
)

func TestOptions(t *testing.T) {
	for offer, want := range map[Offer]string{
		{"https://a.test", Read, true, true}:           "once, session, always, deny",
		{"https://a.test", Act, false, true}:           "once, deny",
		{"http://localhost:3000", Act, false, true}:    "once, development, deny",
		{"http://localhost:3000", Act, false, false}:   "once, deny",
		{"http://[::1]:8", Act, true, true}:            "once, session, always, development, deny",
		{"http://127.0.0.1.a.test", Act, false, true}:  "once, deny",
		{"http://localhost.a.test", Act, false, true}:  "once, deny",
		{"http://*.a.test", Act, true, true}:           "once, deny",
		{"chrome-extension://abcdef", Act, true, true}: "once, deny",
		{"", Read, true, true}:                         "once, deny",
	} {
		if got := (Request{Options: offer.Options()}).choices(); got != want {
			t.Errorf("%+v: got %s, want %s", offer, got, want)
		}
	}
}

func TestGrantsAreExactAndRevocable(t *testing.T) {
	const site = "http://localhost:1"
	dir := home.Dir(t.TempDir())
	grants, reading := NewGrants(dir), Offer{Origin: site, Access: Read}
	for _, choice := range []Choice{Once, Deny, Session, Session, Always, Always, Development} {
		if err := grants.Give("s", reading, choice); err != nil {
			t.Fatal(err)
		}
	}
	if !grants.Covers("s", site, Read) || grants.Covers("s", site, Act) || grants.Covers("t", site, Read) || grants.Covers("s", site+"0", Read) {
		t.Error("a session's grant must cover its own origin and access, and nothing else")
	}
	expect := func(g *Grants, want ...Grant) {
		t.Helper()
		got, err := g.List()
		if diff := cmp.Diff(append([]Grant{}, want...), got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
	always, development := Grant{site, Read, Always, ""}, Grant{site, Develop, Always, ""}
	expect(grants, always, development, Grant{site, Read, Session, "s"})
	expect(NewGrants(dir), always, development)

	grants.EndSession("s")
	if err := grants.Revoke(always); err != nil {
		t.Fatal(err)
	}
	expect(grants, development)
	if err := errors.Join(grants.Give("s", reading, Session), grants.Revoke(Grant{Origin: site})); err != nil {
		t.Fatal(err)
	}
	expect(grants)
	if grants.Revoke(always) == nil {
		t.Error("revoking nothing succeeded")
	}
}

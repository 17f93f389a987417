package approval

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/internal/home"
)

func TestOptions(t *testing.T) {
	for offer, want := range map[*Offer]string{
		{Origin: "https://a.test", Access: Read, Site: true, Development: true}:                                         "once, session, always, deny",
		{Origin: "https://a.test", Access: Act, Development: true}:                                                      "once, deny",
		{Origin: "http://localhost:3000", Access: Act, Development: true}:                                               "once, development, deny",
		{Origin: "http://localhost:3000", Access: Act}:                                                                  "once, deny",
		{Origin: "http://[::1]:8", Access: Act, Site: true, Development: true}:                                          "once, session, always, development, deny",
		{Origin: "http://127.0.0.1.a.test", Access: Act, Development: true}:                                             "once, deny",
		{Origin: "http://localhost.a.test", Access: Act, Development: true}:                                             "once, deny",
		{Origin: "http://*.a.test", Access: Act, Site: true, Development: true}:                                         "once, deny",
		{Origin: "chrome-extension://abcdef", Access: Act, Site: true, Development: true}:                               "once, deny",
		{Origin: "", Access: Read, Site: true, Development: true}:                                                       "once, deny",
		{Origin: "https://a.test", Access: Send, Requests: []string{"POST https://a.test/x action=list"}, Reload: true}: "once, session, always, reload, deny",
		{Origin: "https://a.test", Access: Send, Requests: []string{"POST https://a.test/x/*"}}:                         "once, session, deny",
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
	if !grants.Granted("s", reading) || grants.Granted("s", Offer{Origin: site, Access: Act}) || grants.Granted("t", reading) ||
		grants.Granted("s", Offer{Origin: site + "0", Access: Read}) {
		t.Error("a session's grant must cover its own origin and access, and nothing else")
	}
	expect := func(g *Grants, want ...Grant) {
		t.Helper()
		got, err := g.List()
		if diff := cmp.Diff(append([]Grant{}, want...), got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
	always, development := Grant{Origin: site, Access: Read, Scope: Always}, Grant{Origin: site, Access: Develop, Scope: Always}
	expect(grants, always, development, Grant{Origin: site, Access: Read, Scope: Session, Session: "s"})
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

package tools

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

func navigationTools() []tool {
	return []tool{
		{"navigate", always, KindNavigate, "Go to a URL in the current tab, and wait for the page to load.", []param{text("url").must()}, planned(planNavigate)},
		{"go_back", v2Only, KindNavigate, "Go back one page.", nil, planTravel(-1, "Went back.")},
		{"go_forward", v2Only, KindNavigate, "Go forward one page.", nil, planTravel(1, "Went forward.")},
		{"reload", v2Only, KindNavigate, "Reload the page.", nil, planTravel(0, "Reloaded.")},
		{
			"handle_dialog", v2Only, KindDialog, "Inspect, accept or dismiss the open alert, confirm or prompt.",
			[]param{choice("action", "inspect", "accept", "dismiss").must(), text("promptText")}, planned(planDialog),
		},
	}
}

var (
	hasScheme   = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	hostAndPort = regexp.MustCompile(`^[^/?#:]+:\d+([/?#]|$)`)
	localName   = regexp.MustCompile(`^[^.]*$|\.(localhost|local|test|internal)$`)
	// Browsers drop these anywhere in an address, so the guard must not see them either.
	ignoredInURL = strings.NewReplacer("\t", "", "\n", "", "\r", "")
)

// normalAddress completes an address as an address bar would.
func normalAddress(written string) (string, error) {
	address := ignoredInURL.Replace(strings.TrimFunc(written, func(r rune) bool { return r <= ' ' }))
	invalid := errors.New("that is not a web address. Give one such as https://example.com/page")
	guessed := !hasScheme.MatchString(address) || hostAndPort.MatchString(address)
	if guessed {
		address = "https://" + strings.TrimPrefix(address, "//")
	}
	scheme, rest, _ := strings.Cut(address, ":")
	if scheme = strings.ToLower(scheme); scheme != "http" && scheme != "https" {
		return scheme + ":" + rest, nil // for the guard to refuse
	}
	// Only the host is parsed: browsers take paths that Go does not.
	authority, path := strings.TrimPrefix(rest, "//"), ""
	if i := strings.IndexAny(authority, `/\?#`); i >= 0 {
		authority, path = authority[:i], strings.TrimLeft(authority[i:i+1], `/\`)+authority[i+1:]
	}
	parsed, err := url.Parse("//" + authority)
	if err != nil || parsed.Hostname() == "" {
		return "", invalid
	}
	host := strings.ToLower(parsed.Hostname())
	if guessed && parsed.Port() != "443" && (parsed.Port() != "" || net.ParseIP(host) != nil || localName.MatchString(host)) {
		scheme = "http"
	}
	return scheme + "://" + authority + "/" + path, nil
}

// load sends a tab to an address that the guard has let through.
func (c *call) load(ctx context.Context, tab *browser.Tab, address string) error {
	if strings.HasPrefix(address, "javascript:") {
		return errors.New("tools never run a javascript: address. Use the page's own controls")
	}
	if err := c.session.use(tab.ID); err != nil {
		return err
	}
	c.workIn(tab)
	tab.OnSend(c.judgeSend)
	c.recorded = testStep{}
	c.recordOnPage("goto(%s)", c.literal(address, false, "URL"))
	return tab.Navigate(ctx, address)
}

// open loads an address in a new tab, which becomes the current one.
func (c *call) open(ctx context.Context, address string, window int, active bool) (report, error) {
	tab, err := c.session.client.Open(ctx, window, active)
	if err != nil {
		return report{}, fmt.Errorf("no tab could be opened: %w", err)
	}
	return said("Opened tab [%d], which is now the current one.", tab.ID), c.load(ctx, tab, address)
}

func planNavigate(_ context.Context, c *call, args struct{ URL string }) (step, error) {
	address, err := normalAddress(args.URL)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{goingTo(address)}, func(ctx context.Context) (report, error) {
		tab, err := c.replaceableTab(ctx)
		if err != nil {
			return report{}, err
		}
		if tab != nil {
			if err := c.load(ctx, tab, address); !errors.Is(err, browser.ErrStuck) {
				return report{}, err
			}
		}
		return c.open(ctx, address, 0, false)
	}}, nil
}

// replaceableTab returns the current tab, or nil if there is none or its page is not the agent's to replace.
func (c *call) replaceableTab(ctx context.Context) (*browser.Tab, error) {
	tab, err := c.tab(ctx)
	var address string
	if err == nil {
		address, err = tab.URL(ctx)
	}
	switch {
	case errors.Is(err, errNoTab), errors.Is(err, browser.ErrNoTab):
		return nil, nil
	case err != nil:
		return nil, err
	case !tab.Debugged() && !strings.HasPrefix(address, "chrome:") && !c.listable(ctx, address):
		return nil, nil
	}
	return tab, nil
}

func planTravel(direction int, done string) planner {
	return planned(func(ctx context.Context, c *call, _ noArgs) (step, error) {
		tab, origin, err := c.site(ctx)
		if err != nil {
			return step{}, err
		}
		stop, err := tab.Stop(ctx, direction)
		if err != nil {
			return step{}, err
		}
		action := goingTo(stop.URL)
		if stop.URL == "" {
			action = onSite(KindAct, origin)
		}
		return step{[]policy.Action{action}, func(ctx context.Context) (report, error) {
			c.recordOnPage("%s()", []string{"goBack", "reload", "goForward"}[direction+1])
			err := tab.Travel(ctx, stop)
			if dialog := tab.Dialog(); dialog != nil && dialog.HoldsLeaving() {
				return report{}, err // the result reports the dialog
			}
			return said("%s", done), err
		}}, nil
	})
}

// asksForSecret tells a prompt whose answer must be masked wherever the page echoes it.
var asksForSecret = regexp.MustCompile(`(?i)pass(word|code|phrase)|\b(pin|otp|code|token|secret|key|card)\b`)

func planDialog(ctx context.Context, c *call, args struct {
	Action     string
	PromptText *string
},
) (step, error) {
	tab, origin, err := c.site(ctx)
	if err != nil {
		return step{}, err
	}
	dialog := tab.Dialog()
	if dialog == nil {
		return step{[]policy.Action{onSite(KindRead, origin)}, func(context.Context) (report, error) {
			if args.Action == "inspect" {
				return said("No dialog is open."), nil
			}
			return report{}, errors.New("no dialog is open, so nothing was answered. One that opened before ttw attached can only be answered by the user")
		}}, nil
	}
	if err := c.screen(ctx, KindRead, origin); err != nil {
		return step{}, err
	}
	if args.PromptText != nil {
		c.willType(*args.PromptText, asksForSecret.MatchString(dialog.Message))
	}
	action := onSite(KindDialog, dialog.Origin)
	action.Dialog, action.Answer = dialog.Type, args.Action
	if args.Action == "inspect" {
		action = onSite(KindRead, dialog.Origin)
	}
	action.Target = fmt.Sprintf("%s %q", dialog.Type, cutTo(c.session.Redact(dialog.Message), 200))
	return step{[]policy.Action{action}, func(ctx context.Context) (report, error) {
		if args.Action == "inspect" {
			return report{}, nil // the result reports the dialog
		}
		answer := dialog.Default
		if args.PromptText != nil {
			answer = *args.PromptText
			if asksForSecret.MatchString(dialog.Message) {
				c.session.secrets.Remember(answer)
			}
		}
		c.recordAnswer(tab, dialog, args.Action, answer)
		return said("The %s dialog was %sed.", dialog.Type, args.Action), tab.Answer(ctx, dialog, args.Action == "accept", answer)
	}}, nil
}

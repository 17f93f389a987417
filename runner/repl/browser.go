package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

var yesNo = map[bool]string{true: "Yes", false: "No"}

// bridge carries out /browser and the choices of its menu.
type bridge struct {
	*link
	home   home.Dir
	on     bool          // for this session
	choice wire.Settings // of browser
}

func (r *repl) browser(argument string) action {
	b := bridge{link: r.link, home: r.home, on: r.state.Browser, choice: r.link.opts.Opening.Terminal.Browser}
	if argument == "" {
		return b.panel
	}
	m := menu{choices: append(b.choices(false), choice{words: []string{"disconnect"}, act: b.disconnect})}
	if i := m.find(argument); i >= 0 {
		return m.choices[i].act
	}
	return r.refuse(fmt.Errorf("unknown argument %q: use /browser, or /browser disconnect", argument))
}

func (b bridge) choices(byDefault bool) []choice {
	return []choice{
		{"Open in Chrome", []string{"open"}, b.handOff},
		{"Manage permissions", []string{"permissions"}, b.managePermissions},
		{"Reconnect extension", []string{"reconnect"}, b.reconnect},
		{"Enabled by default: " + yesNo[byDefault], []string{"default", "enabled by default"}, b.toggleDefault},
	}
}

func (b bridge) panel(ctx context.Context) outcome {
	cfg, err := config.Load(b.home)
	var status wire.Status
	if err == nil {
		err = b.call(ctx, "ttw.status", nil, &status)
	}
	if err != nil {
		return outcome{err: err}
	}
	// A launched browser brings the extension and its host with it. One on the WebSocket link needs no host.
	own := b.choice.Launch != nil
	linked := slices.ContainsFunc(status.Profiles, func(p wire.ProfileStatus) bool {
		return p.Connected && p.Launched == own
	})
	installed := own || chrome.CheckHost(b.home) == nil

	connection, advice := good.Render("Connected"), ""
	switch {
	case b.choice.CDP != "":
		connection = "By --cdp, which needs neither the native host nor the extension"
	case !linked && b.on && own:
		connection, advice = warning.Render("Disconnected"), "This session's own browser is still starting, or has ended; the next tool call starts it."
	case !linked && !installed:
		connection, advice = bad.Render("Not installed"), "Pick Open in Chrome or Reconnect extension to install the native host."
	case !linked || !b.on:
		connection, advice = warning.Render("Disconnected"), "Pick Open in Chrome to connect this session."
	}
	lines := []string{
		bold.Render("ttw in Chrome"),
		label("Connection") + connection,
		label("Status") + map[bool]string{true: "Native host installed", false: "Native host missing"}[installed],
		label("Extension") + map[bool]string{true: "Detected", false: "Not detected"}[linked || own || chrome.ExtensionDetected(b.home)],
	}
	if advice != "" {
		lines = append(lines, dim.Render(advice))
	}
	return outcome{menu: &menu{lines: lines, choices: b.choices(cfg.Chrome.EnabledByDefault)}}
}

func (b bridge) handOff(ctx context.Context) outcome {
	launched := b.choice.Launch != nil
	if launched && b.choice.Launch.Headless {
		return outcome{err: errors.New("this session's browser is headless, so it has no side panel: start `runner` without --headless")}
	}
	if !launched && chrome.CheckHost(b.home) != nil {
		if _, err := chrome.Install(b.home); err != nil {
			return outcome{err: err}
		}
	}
	var handoff wire.HandoffLink
	if err := b.call(ctx, "ttw.browserHandoff.create", nil, &handoff); err != nil {
		return outcome{err: err}
	}
	if launched {
		return say("This session has a browser of its own. Click the ttw button in its toolbar, and the side panel joins this session.")
	}
	return b.open(handoff.URL, "Opened Chrome. Click the button on that page to go on in the side panel; the link works once, for 10 minutes.")
}

func (b bridge) managePermissions(context.Context) outcome {
	cfg, err := config.Load(b.home)
	if err != nil {
		return outcome{err: err}
	}
	return b.open(chrome.PageURL(cfg.Chrome, "ui/options.html"), "Opened the extension's settings.")
}

// open shows a page in the browser, or else its address to the person.
func (b bridge) open(url, opened string) outcome {
	o := say("%s", opened)
	if err := chrome.Open(b.home, url); err != nil {
		o.lines = problem("Cannot open the browser: "+err.Error(), "Open this address yourself:\n"+url)
	}
	o.lines = append(o.lines, b.loadingAdvice()...)
	return o
}

func (b bridge) loadingAdvice() []string {
	if chrome.ExtensionDetected(b.home) {
		return nil
	}
	return paragraph(warning.Render("! "), plain, "The extension was not found in the browser's profile. To add it, open chrome://extensions, "+
		"switch on Developer mode, click Load unpacked, and pick\n"+chrome.ExtensionDir(b.home))
}

func (b bridge) reconnect(ctx context.Context) outcome {
	if _, err := chrome.Install(b.home); err != nil {
		return outcome{err: err}
	}
	var status wire.Status
	cfg, err := config.Load(b.home)
	err = cmp.Or(err, b.call(ctx, "ttw.session.set", session.Settings{Browser: new(true)}, nil), b.call(ctx, "ttw.status", nil, &status))
	own := slices.DeleteFunc(status.Profiles, func(p wire.ProfileStatus) bool { return p.Launched })
	if err == nil && len(own) > 0 && !slices.ContainsFunc(own, func(p wire.ProfileStatus) bool { return p.Connected }) {
		return b.open(chrome.PageURL(cfg.Chrome, "ui/options.html#connect"),
			"Installed the native host again, and opened the extension's settings, which connect it.")
	}
	o := done(err, "Installed the native host again.")
	o.lines = append(o.lines, b.loadingAdvice()...)
	return o
}

func (b bridge) toggleDefault(context.Context) outcome {
	cfg, err := config.Load(b.home)
	if err != nil {
		return outcome{err: err}
	}
	on := !cfg.Chrome.EnabledByDefault
	return done(config.Set(b.home, "chrome.enabledByDefault", on), "Enabled by default: %s.", yesNo[on])
}

func (b bridge) disconnect(ctx context.Context) outcome {
	err := b.call(ctx, "ttw.browserHandoff.disconnect", nil, nil)
	if cfg, broken := config.Load(b.home); err == nil && broken == nil && cfg.Chrome.EnabledByDefault {
		err = config.Set(b.home, "chrome.enabledByDefault", false)
	}
	return done(err, "The browser bridge is disconnected and disabled. /browser connects it again.")
}

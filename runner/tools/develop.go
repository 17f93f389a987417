package tools

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/chromedp/chromedp/device"

	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

// phoneWidth is the width below which a screen is taken for a phone's, which has touch and obeys the viewport tag.
const phoneWidth = 768

func developTools() []tool {
	return []tool{
		{
			"emulate", v2Only, KindAct, "Emulate a screen, colour scheme, slow network or CPU in this tab. Calls add up, until reset.",
			[]param{
				text("device").about("Such as iPhone 15, Pixel 5 or iPad"), integer("width").within(0, 7500), integer("height").within(0, 7500),
				choice("colorScheme", "light", "dark"), boolean("reducedMotion"), choice("network", append(browser.Networks(), "normal")...),
				integer("cpuSlowdown").within(0, 20), boolean("reset"),
			},
			planned(planEmulate),
		},
		{
			"execute_js", v2Only, KindEvaluate, "Run JavaScript as the console would, and return its value. Development sites only.",
			[]param{text("code").must()}, planned(planExecute),
		},
		{
			"mock_request", v2Only, KindMock, "Answer, delay or fail this page's matching requests from now on. Development sites only.",
			[]param{
				text("urlPattern").about("Part of the URL; * is any text"), integer("status").within(0, 599), text("body"),
				integer("delay").within(0, 30_000).about("ms"), boolean("abort"), boolean("clear").about("Remove this mock, or all"),
			},
			planned(planMock),
		},
		{
			"measure_page", v2Only, KindNavigate, "Report LCP, CLS, long tasks and the slowest requests of the loaded page, with causes.",
			[]param{boolean("trace").about("Reload, and save a trace for DevTools")}, planned(planMeasure),
		},
	}
}

type emulateArgs struct {
	Device, ColorScheme, Network string
	Width, Height                int64
	ReducedMotion                *bool
	CPUSlowdown                  int
	Reset                        bool
}

// onto changes what the arguments name, and keeps the rest.
func (a emulateArgs) onto(e browser.Emulation) (browser.Emulation, error) {
	if a.Reset {
		e = browser.Emulation{}
	}
	switch {
	case a.Device != "":
		known, err := deviceNamed(a.Device)
		if err != nil {
			return e, err
		}
		e.Device, e.UserAgent, e.Scale, e.Mobile = known.Name, known.UserAgent, min(known.Scale, 2), known.Mobile // pictures stay small
		e.Width, e.Height = cmp.Or(a.Width, known.Width), cmp.Or(a.Height, known.Height)
	case a.Width > 0 || a.Height > 0:
		if e.Width, e.Height = cmp.Or(a.Width, e.Width), cmp.Or(a.Height, e.Height); e.Width == 0 || e.Height == 0 {
			return e, errors.New("a screen needs both a width and a height. Give both, or a device")
		}
		e.Device, e.UserAgent, e.Scale, e.Mobile = "", "", 1, e.Width < phoneWidth
	}
	e.ColorScheme, e.CPUSlowdown = cmp.Or(a.ColorScheme, e.ColorScheme), cmp.Or(a.CPUSlowdown, e.CPUSlowdown)
	if e.Network = cmp.Or(a.Network, e.Network); e.Network == "normal" {
		e.Network = ""
	}
	if a.ReducedMotion != nil {
		e.ReducedMotion = *a.ReducedMotion
	}
	return e, nil
}

func deviceNamed(name string) (device.Info, error) {
	var names []string
	for known := device.Reset + 1; known <= device.MotoG4landscape; known++ {
		names = append(names, known.String())
		if strings.EqualFold(known.String(), strings.TrimSpace(name)) {
			return known.Device(), nil
		}
	}
	return device.Info{}, errors.New("there is no such device. The nearest is " + nearest.Word(name, names) + "; or give a width and a height")
}

func planEmulate(ctx context.Context, c *call, args emulateArgs) (step, error) {
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	emulation, err := args.onto(top.Tab.Emulation())
	return step{[]policy.Action{onSite(KindAct, top.Origin)}, func(ctx context.Context) (report, error) {
		c.recordEmulation(top.Tab.Emulation(), emulation)
		err := top.Tab.Emulate(ctx, emulation)
		return overridesIn(top.Tab), err
	}}, err
}

func overridesIn(tab *browser.Tab) report {
	return said("%s", cmp.Or(tab.Overrides(), "Nothing is emulated or mocked in this tab."))
}

func planExecute(ctx context.Context, c *call, args struct{ Code string }) (step, error) {
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onSite(KindEvaluate, top.Origin)}, func(ctx context.Context) (report, error) {
		c.recordScript(args.Code)
		value, err := top.Evaluate(ctx, args.Code)
		if thrown, ok := errors.AsType[browser.Thrown](err); ok {
			return report{page: string(thrown)}, errors.New("the script threw an error")
		}
		return report{summary: "Ran the script.", page: value}, err
	}}, nil
}

func planMock(ctx context.Context, c *call, args struct {
	URLPattern, Body string
	Status, Delay    int
	Abort, Clear     bool
},
) (step, error) {
	mock := browser.Mock{Pattern: args.URLPattern, Status: args.Status, Body: args.Body, Delay: time.Duration(args.Delay) * time.Millisecond, Abort: args.Abort}
	if mock.Body != "" {
		mock.Status = cmp.Or(mock.Status, http.StatusOK)
	}
	switch {
	case args.Clear:
	case mock.Pattern == "" || mock.Status == 0 && mock.Delay == 0 && !mock.Abort:
		return step{}, errors.New("a mock needs a urlPattern, and a status, body, delay or abort")
	case mock.Status != 0 && mock.Status < http.StatusOK:
		return step{}, errors.New("a mock's status must be from 200 to 599")
	}
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	if args.Clear { // which is as well on any site
		return step{[]policy.Action{onSite(KindRead, top.Origin)}, func(ctx context.Context) (report, error) {
			if mock.Pattern == "" {
				c.recordOnPage("unrouteAll()")
			} else {
				c.recordOnPage("unroute(%s)", patternOf(mock.Pattern, true))
			}
			err := top.Tab.ClearMocks(ctx, mock.Pattern)
			return overridesIn(top.Tab), err
		}}, nil
	}
	return step{[]policy.Action{onSite(KindMock, top.Origin)}, func(ctx context.Context) (report, error) {
		c.recordMock(mock)
		err := top.Mock(ctx, mock)
		return overridesIn(top.Tab), err
	}}, nil
}

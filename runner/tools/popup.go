package tools

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/terminal-to-web/ttw/runner/browser"
)

var errPopupClosed = errors.New("nothing was done, as the call may have been meant for the pop-up. Look at this tab, then go on")

// returnToOpener moves the session from a pop-up that has closed to the tab that opened it. It says so, or returns "".
func (c *call) returnToOpener() string {
	s := c.session
	popup := s.current()
	if popup == nil || !popup.Closed() || popup.Opener() == nil || s.pointedAt() != 0 || s.use(popup.Opener().ID) != nil {
		return ""
	}
	c.workIn(s.current())
	return fmt.Sprintf("The pop-up [%d] has closed. The session is back on its opener, tab [%d].", popup.ID, s.current().ID)
}

// namesItsTab reports whether a call says where it is to act, by a tab or by a ref.
func namesItsTab(t tool, arguments json.RawMessage) bool {
	var args struct {
		target
		TabID int
	}
	_ = json.Unmarshal(arguments, &args) // they have been validated
	l, _ := args.one()
	return t.name == "switch_tab" || args.TabID != 0 || l.Ref != ""
}

// closedItsPopup reports whether an error only says that a click or key has closed the pop-up that it was in.
func (c *call) closedItsPopup(t tool, err error) bool {
	pressed := t.name == "click" || t.name == "press_key"
	return pressed && browser.IsCutOff(err) && c.inTab.Opener() != nil && c.inTab.AwaitClosed(c.ctx)
}

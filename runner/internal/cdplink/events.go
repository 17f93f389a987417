package cdplink

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// eventParams has the fields that we read, of all the events that we follow.
type eventParams struct {
	Target   targetInfo `json:"targetInfo"`
	TargetID string     `json:"targetId"`
	Session  string     `json:"sessionId"`
	Waiting  bool       `json:"waitingForDebugger"`
	GUID     string     `json:"guid"`
	URL      string     `json:"url"`
	FilePath string     `json:"filePath"`
}

// handle takes in one message, and returns the events that it amounts to. The
// functions in this file need the lock.
func (l *Link) handle(message incoming) []browser.Event {
	if message.Method == "" {
		l.settle(message)
		return nil
	}
	var params eventParams
	if message.Session == "" || strings.HasPrefix(message.Method, "Target.") {
		_ = json.Unmarshal(message.Params, &params) // an event of another shape is of no concern here
	}
	if message.Session == "" {
		return l.browserEvent(message.Method, params)
	}
	owner := l.sessions[message.Session]
	if owner == nil {
		return nil
	}
	switch message.Method {
	case "Target.attachedToTarget":
		l.sessions[params.Session] = owner
	case "Target.detachedFromTarget":
		l.endSession(params.Session)
	}
	event := browser.Event{Kind: browser.CDPEvent, Tab: owner.id, Method: message.Method, Params: message.Params}
	if message.Session != owner.session {
		event.Session = message.Session
	}
	return []browser.Event{event}
}

func (l *Link) settle(message incoming) {
	command, ok := l.waiting[message.ID]
	if !ok {
		return
	}
	delete(l.waiting, message.ID)
	if message.Error != nil {
		command.reply <- browser.Reply{Err: message.Error}
		return
	}
	command.reply <- browser.Reply{Result: message.Result}
}

func (l *Link) browserEvent(method string, params eventParams) []browser.Event {
	switch method {
	case "Target.targetCreated":
		if created, opener := l.register(params.Target), l.byTarget[params.Target.Opener]; created != nil && opener != nil {
			created.pending, created.opener = true, opener
		}
	case "Target.attachedToTarget":
		return l.attachedUnasked(params)
	case "Target.targetInfoChanged":
		if changed := l.byTarget[params.Target.ID]; changed != nil && params.Target.URL != "" {
			changed.pending = false
		}
	case "Target.targetDestroyed":
		if closed := l.byTarget[params.TargetID]; closed != nil {
			delete(l.byTarget, params.TargetID)
			l.release(closed)
			return []browser.Event{{Kind: browser.TabClosed, Tab: closed.id}}
		}
	case "Target.detachedFromTarget":
		if owner := l.sessions[params.Session]; owner != nil && owner.session == params.Session {
			l.release(owner)
			return []browser.Event{{Kind: browser.Detached, Tab: owner.id, Reason: "target_closed"}}
		}
		l.endSession(params.Session) // of a shared worker, or one that was given up
	case "Browser.downloadWillBegin", "Browser.downloadProgress":
		l.noteDownload(params)
	}
	return nil
}

// attachedUnasked keeps the session of a tab that an attached one has opened, and gives up the others that Chrome hands out.
func (l *Link) attachedUnasked(params eventParams) (events []browser.Event) {
	found := l.byTarget[params.Target.ID]
	if _, asked := l.asked.Load(params.Target.ID); asked && !params.Waiting {
		return nil
	}
	if found != nil && found.opener != nil {
		opener := found.opener
		found.opener = nil
		events = []browser.Event{{Kind: browser.TabOpened, Tab: found.id, Opener: opener.id}}
		if opener.session != "" {
			found.session, l.sessions[params.Session] = params.Session, found
			return events
		}
	}
	go func() {
		l.send(params.Session, "Runtime.runIfWaitingForDebugger", nil)
		l.send("", "Target.detachFromTarget", args{"sessionId": params.Session})
	}()
	return events
}

// release forgets the sessions of a tab and of its children.
func (l *Link) release(detached *tab) {
	for _, worker := range detached.workers { // it may outlive the tab, and its requests would wait for ever
		go l.send("", "Target.detachFromTarget", args{"sessionId": worker})
	}
	detached.session, detached.workers = "", map[string]string{}
	for session, owner := range l.sessions {
		if owner == detached {
			l.endSession(session)
		}
	}
}

// endSession fails the commands that Chrome will now never answer.
func (l *Link) endSession(session string) {
	delete(l.sessions, session)
	for id, command := range l.waiting {
		if command.session == session && session != "" {
			delete(l.waiting, id)
			command.reply <- browser.Reply{Err: errors.New("detached while handling the command")}
		}
	}
}

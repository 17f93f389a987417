package browser

// Browser is a connected browser, shared by all the sessions that use it. It
// knows which session owns which tab. Make a new one for each connection.
type Browser struct {
	link Link
}

// New takes over a link's events.
func New(link Link) *Browser {
	link.Listen(func(Event) {})
	return &Browser{link: link}
}

package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
)

const (
	downloading  = "in progress"
	maxDownloads = 50
)

var lastDownloadID atomic.Int64

// Download is a file that a tab has begun to save.
type Download struct {
	ID    int
	Name  string
	State string // in progress, completed or canceled
	Path  string // once completed, if the browser tells

	url, guid string
	awaited   bool
}

// The Page domain's download events have the shape of the Browser domain's, which an extension does not get.
func (t *Tab) downloadBegan(_ string, e *cdpbrowser.EventDownloadWillBegin) {
	download := &Download{ID: int(lastDownloadID.Add(1)), Name: e.SuggestedFilename, State: downloading, url: e.URL, guid: e.GUID}
	t.downloads = keepLast(append(t.downloads, download), maxDownloads)
	t.news.downloads = keepLast(append(t.news.downloads, download), maxDownloads)
	f := t.frame(string(e.FrameID))
	f.requested, f.navigating = false, false
}

func (t *Tab) downloadProgressed(_ string, e *cdpbrowser.EventDownloadProgress) {
	for _, download := range t.downloads {
		if download.guid == e.GUID && e.State != cdpbrowser.DownloadProgressStateInProgress {
			download.State = string(e.State)
		}
	}
}

func (t *Tab) describeDownload(ctx context.Context, download *Download) Download {
	described := locked(t, func() Download { return *download })
	if described.State == string(cdpbrowser.DownloadProgressStateCompleted) {
		described.Path, _ = t.seat.link.DownloadPath(ctx, described.url) // the name is enough without it
	}
	return described
}

// AwaitDownload waits until a download has ended: the one with an id, or else the
// newest whose name holds part and which no earlier wait has returned.
func (t *Tab) AwaitDownload(ctx context.Context, id int, part string, limit time.Duration) (Download, error) {
	if err := permitted(ctx); err != nil {
		return Download{}, err
	}
	if t.Synthetic() {
		return Download{}, needsDebugger("following a download")
	}
	var found *Download
	ended, err := t.await(ctx, limit, func() bool {
		for _, d := range slices.Backward(t.downloads) {
			if (d.ID == id || id == 0 && !d.awaited) && strings.Contains(d.Name, part) {
				found, d.awaited = d, d.State != downloading
				return d.awaited
			}
		}
		return false
	})
	switch {
	case err != nil:
		return Download{}, err
	case found == nil:
		return Download{}, fmt.Errorf("no such download began in this tab within %s. Click what starts it, then wait again", limit)
	case !ended:
		return Download{}, fmt.Errorf("download %d is still in progress after %s. Wait for it again", found.ID, limit)
	}
	t.update(func() {
		t.news.downloads = slices.DeleteFunc(t.news.downloads, func(d *Download) bool { return d == found })
	})
	return t.describeDownload(ctx, found), nil
}

package browser

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
)

const (
	downloading  = "in progress"
	completed    = string(cdpbrowser.DownloadProgressStateCompleted)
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
	arrived   bool // all of its bytes
}

// The Page domain's download events have the shape of the Browser domain's, which an extension does not get.
func (t *Tab) downloadBegan(_ string, e *cdpbrowser.EventDownloadWillBegin) {
	download := &Download{ID: int(lastDownloadID.Add(1)), Name: e.SuggestedFilename, State: downloading, url: e.URL, guid: e.GUID}
	t.downloads = keepLast(append(t.downloads, download), maxDownloads)
	t.changes.downloads = keepLast(append(t.changes.downloads, download), maxDownloads)
	f := t.frame(string(e.FrameID))
	f.requested, f.navigating = false, false
}

func (t *Tab) downloadProgressed(_ string, e *cdpbrowser.EventDownloadProgress) {
	for _, download := range t.downloads {
		if download.guid != e.GUID {
			continue
		}
		download.arrived = e.TotalBytes > 0 && e.ReceivedBytes == e.TotalBytes
		if e.State != cdpbrowser.DownloadProgressStateInProgress {
			download.State = string(e.State)
		}
	}
}

// adoptDownload records the download of a new tab, which Chrome closes at once. No events tell of it.
func (t *Tab) adoptDownload(url string) *Download {
	download := &Download{ID: int(lastDownloadID.Add(1)), Name: path.Base(upTo(url, "?#")), State: downloading, url: url}
	t.update(func() { t.downloads = keepLast(append(t.downloads, download), maxDownloads) })
	return download
}

// describeDownload returns a download as it is now, with its path if the browser tells.
func (t *Tab) describeDownload(ctx context.Context, download *Download) Download {
	described := locked(t, func() Download { return *download })
	adopted := described.guid == ""
	if described.State != completed && !adopted {
		return described
	}
	if described.Path, _ = t.client.link.DownloadPath(ctx, described.url); adopted && described.Path != "" {
		described.Name, described.State = filepath.Base(described.Path), completed
		t.update(func() { download.Name, download.State = described.Name, completed })
	}
	return described
}

// followAdopted keeps the adopted downloads up to date, until the context ends.
func (t *Tab) followAdopted(ctx context.Context) {
	adopted := locked(t, func() []*Download {
		return slices.DeleteFunc(slices.Clone(t.downloads), func(d *Download) bool { return d.guid != "" || d.State != downloading })
	})
	_ = poll(ctx, func() bool {
		adopted = slices.DeleteFunc(adopted, func(d *Download) bool { return t.describeDownload(ctx, d).State != downloading })
		return len(adopted) == 0
	})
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
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go t.followAdopted(ctx)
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
	case !ended && locked(t, func() bool { return found.arrived }):
		return Download{}, fmt.Errorf("download %d has arrived in full, but Chrome holds it back, as it does with a file that is insecure (from http) or "+
			"may be harmful. Waiting will not help. Ask the user to keep or discard it in Chrome's downloads", found.ID)
	case !ended:
		return Download{}, fmt.Errorf("download %d is still in progress after %s. Wait for it again", found.ID, limit)
	}
	t.update(func() {
		t.changes.downloads = slices.DeleteFunc(t.changes.downloads, func(d *Download) bool { return d == found })
	})
	return t.describeDownload(ctx, found), nil
}

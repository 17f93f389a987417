package cdplink

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const maxDownloads = 200

type download struct{ guid, url, path string }

// noteDownload needs the lock.
func (l *Link) noteDownload(params eventParams) {
	if i := slices.IndexFunc(l.downloads, func(d download) bool { return d.guid == params.GUID }); i >= 0 {
		l.downloads[i].path = params.FilePath
		return
	}
	l.downloads = append(l.downloads[max(0, len(l.downloads)+1-maxDownloads):], download{guid: params.GUID, url: params.URL})
}

// DownloadPath returns the path of the newest download from an address.
func (l *Link) DownloadPath(ctx context.Context, url string) (string, error) {
	// The tab hears of a download's end just before the browser's own session does.
	if err := l.call(ctx, "Browser.getVersion", nil, nil); err != nil {
		return "", err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, d := range slices.Backward(l.downloads) {
		if d.url == url {
			return d.path, nil
		}
	}
	return "", nil
}

// SavePNG writes an image to the user's Downloads folder, and numbers it as Chrome would if the name is taken.
func (l *Link) SavePNG(_ context.Context, name string, image []byte) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(home, "Downloads")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	stem := strings.TrimSuffix(filepath.Join(dir, filepath.Base(strings.TrimSuffix(name, ".png")+".png")), ".png")
	path := stem + ".png"
	for n := 1; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			path = fmt.Sprintf("%s (%d).png", stem, n)
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(image)
		return path, errors.Join(err, file.Close())
	}
}

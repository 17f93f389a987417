package browser

import "strings"

// keepLast drops the oldest items of a log that has grown past its limit.
func keepLast[T any](items []T, limit int) []T {
	return items[max(0, len(items)-limit):]
}

// clip shortens text that is stored. It cuts between words or parameters where
// it can, because half a secret would no longer be known as one.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if end := strings.LastIndexAny(text[:limit], " \n&?,"); end > 0 {
		limit = end
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

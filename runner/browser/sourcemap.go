package browser

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-sourcemap/sourcemap"
)

const (
	maxMaps    = 12 // for one result
	dependency = "/node_modules/"
	stackSize  = 6 // lines of one stack that are shown
)

var (
	stackPlace = regexp.MustCompile(`(https?://[^\s()]+):(\d+):(\d+)`)
	scriptFile = regexp.MustCompile(`\.([cm]?[jt]sx?|vue|svelte)$`)
	mapComment = regexp.MustCompile(`[#@] sourceMappingURL=(\S+)`)
)

// sourceMaps turns places in the scripts that a page runs into places in their sources.
type sourceMaps struct {
	document *Document
	mayFetch func(origin string) bool
	byScript map[string]*sourcemap.Consumer // nil for a script that has none
}

// apply maps each place in a text, and shortens its stacks.
func (s *sourceMaps) apply(ctx context.Context, text string) string {
	return stackPlace.ReplaceAllStringFunc(shortStacks(text), func(place string) string {
		parts := stackPlace.FindStringSubmatch(place)
		line, _ := strconv.Atoi(parts[2])
		column, _ := strconv.Atoi(parts[3])
		if at := strings.LastIndex(parts[1], dependency); at >= 0 { // its map would be large, and of little use
			return upTo(parts[1][at+1:], "?") + ":" + parts[2]
		}
		if consumer := s.of(ctx, parts[1]); consumer != nil {
			if source, _, line, column, ok := consumer.Source(line, column-1); ok && source != "" {
				return fmt.Sprintf("%s:%d:%d", strings.TrimPrefix(source, s.document.Origin+"/"), line, column+1)
			}
		}
		return place
	})
}

// shortStacks keeps a stack's first line, and after that the first few that are not in a dependency.
func shortStacks(text string) string {
	depth := 0
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		switch {
		case !strings.HasPrefix(line, "    at "):
			depth = 0
			return false
		case depth > 0 && strings.Contains(line, dependency):
			return true
		}
		depth++
		return depth > stackSize
	}), "\n")
}

func (s *sourceMaps) of(ctx context.Context, script string) *sourcemap.Consumer {
	consumer, known := s.byScript[script]
	if !known && len(s.byScript) < maxMaps && s.isScript(script) {
		address, text := s.load(ctx, script)
		consumer, _ = sourcemap.Parse(address, text) // without one, the place stays as it is
		s.byScript[script] = consumer
	}
	return consumer
}

// isScript keeps a page with an inline script from being fetched again: its address may be good only once.
func (s *sourceMaps) isScript(address string) bool {
	t := s.document.Tab
	return locked(t, func() bool {
		i := slices.IndexFunc(t.network.requests, func(r *Request) bool { return r.URL == address && !r.Past })
		return i >= 0 && t.network.requests[i].Type == "script" || i < 0 && scriptFile.MatchString(upTo(address, "?#"))
	})
}

// load returns a script's map and its address.
func (s *sourceMaps) load(ctx context.Context, script string) (address string, text []byte) {
	comments := mapComment.FindAllStringSubmatch(s.read(ctx, script), -1)
	base, err := url.Parse(script)
	if err != nil || comments == nil {
		return "", nil
	}
	reference := comments[len(comments)-1][1]
	if _, encoded, inline := strings.Cut(reference, ";base64,"); inline {
		text, _ = base64.StdEncoding.DecodeString(encoded)
		return script, text
	}
	target, err := base.Parse(reference)
	if err != nil {
		return "", nil
	}
	return target.String(), []byte(s.read(ctx, target.String()))
}

// read returns a file as the page has loaded it, or else has the page fetch it. So nothing is read that the page could not read.
func (s *sourceMaps) read(ctx context.Context, address string) (text string) {
	t := s.document.Tab
	if !IsWeb(address) || !s.mayFetch(Origin(address)) {
		return ""
	}
	loaded := locked(t, func() (found Request) {
		for _, r := range t.network.requests {
			if r.URL == address && r.Type == "script" && !r.Earlier {
				found = *r
			}
		}
		return found
	})
	if loaded.ID != 0 {
		if body, err := t.ResponseBody(ctx, loaded); err == nil {
			return body
		}
	}
	_ = s.document.Read(ctx, "fetchText", Args{"url": address}, &text) // without it, the place stays as it is
	return text
}

package browser

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

const (
	maxFrames = 30
	// frameLimit keeps one stuck frame, such as an advertisement, from holding up the page.
	frameLimit = 5 * time.Second
)

var errSlowFrame = errors.New("a frame does not answer")

// Frames is a page's documents, the top one first.
type Frames struct {
	Documents []*Document
	Denied    int // frames left out, with all that is in them, as they were not admitted
	Silent    int // frames that did not answer, or were too many
}

// Frames returns this document and those of its visible frames, at any depth,
// whose origins are admitted. It also opens their closed shadow roots to the page script.
func (d *Document) Frames(ctx context.Context, admit func(origin string) bool) (Frames, error) {
	frames := Frames{Documents: []*Document{d}}
	children, err := d.explore(ctx)
	if err != nil {
		return frames, err
	}
	frames.add(ctx, d, children, admit)
	return frames, context.Cause(ctx)
}

// Within keeps the first document, and the frames that an element of it is or holds.
func (f Frames) Within(ctx context.Context, element *Element) (Frames, error) {
	var held []string
	if err := element.Document.Read(ctx, "framesIn", element.Args(nil), &held); err != nil {
		return f, err
	}
	if len(held) == 0 {
		return Frames{Documents: f.Documents[:1]}, nil
	}
	isHeld := func(d *Document) bool { return slices.Contains(held, d.frame) }
	f.Documents = slices.DeleteFunc(slices.Clone(f.Documents), func(d *Document) bool {
		return d != element.Document && !isHeld(d) && !slices.ContainsFunc(d.Ancestors(), isHeld)
	})
	return f, nil
}

func (f *Frames) add(ctx context.Context, parent *Document, frameIDs []string, admit func(string) bool) {
	for _, id := range frameIDs {
		if len(f.Documents) >= maxFrames {
			f.Silent++
			continue
		}
		child, children, err := parent.enter(ctx, id)
		switch {
		case err != nil:
			f.Silent++
		case !admit(child.Origin):
			f.Denied++
		default:
			f.Documents = append(f.Documents, child)
			f.add(ctx, child, children, admit)
		}
	}
}

// enter returns the document of a child frame, and the frames in that.
func (d *Document) enter(ctx context.Context, frameID string) (*Document, []string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, frameLimit, errSlowFrame)
	defer cancel()
	child, err := d.Tab.document(ctx, frameID, d)
	if err != nil {
		return nil, nil, err
	}
	children, err := child.explore(ctx)
	return child, children, err
}

// probedNode is what the debugger knows of an element, and a script does not.
type probedNode struct {
	Value struct {
		FrameID       string
		BackendNodeID cdp.BackendNodeID
		Mode          string
		ShadowRoot    *probedNode
	}
}

// explore tells the page script of its closed shadow roots and which frame each
// iframe holds, and returns the visible frames. Asking about the likely elements
// costs a small part of what fetching the whole tree would.
func (d *Document) explore(ctx context.Context) (frameIDs []string, err error) {
	if d.script == "" {
		return nil, nil // a content script sees closed roots by itself, and no frames
	}
	const nestedRoots = 8
	for range nestedRoots {
		var roots []*runtime.CallArgument
		if frameIDs, roots, err = d.probe(ctx); err != nil {
			return nil, err
		}
		encoded, _ := json.Marshal(frameIDs) // strings cannot fail
		frameIDs = slices.DeleteFunc(frameIDs, func(id string) bool { return id == "" })
		if len(frameIDs) == 0 && len(roots) == 0 {
			break
		}
		ids := &runtime.CallArgument{Value: jsonv2.Value(encoded)}
		if _, err = d.invoke(ctx, "storeProbed", append([]*runtime.CallArgument{ids}, roots...)...); err != nil || len(roots) == 0 {
			break
		}
	}
	return frameIDs, err
}

// probe returns the frame of each element that the script asks about, and the closed roots among them.
func (d *Document) probe(ctx context.Context) (frameIDs []string, roots []*runtime.CallArgument, err error) {
	probed, err := d.callScript(ctx, "probe", runtime.CallFunctionOnParams{
		SerializationOptions: &runtime.SerializationOptions{
			Serialization:        runtime.SerializationOptionsSerializationDeep,
			AdditionalParameters: jsonv2.Value(`{"maxNodeDepth":0,"includeShadowTree":"all"}`),
		},
	})
	if err != nil {
		return nil, nil, err
	}
	var nodes []probedNode
	if err := json.Unmarshal(probed.DeepSerializedValue.Value, &nodes); err != nil {
		return nil, nil, err
	}
	for _, node := range nodes {
		frameIDs = append(frameIDs, node.Value.FrameID)
		if root := node.Value.ShadowRoot; root != nil && root.Value.Mode == "closed" && node.Value.FrameID == "" {
			object, err := d.objectOf(ctx, root.Value.BackendNodeID)
			if err != nil {
				return nil, nil, err
			}
			roots = append(roots, object)
		}
	}
	return frameIDs, roots, nil
}

// objectOf makes a node that the debugger has named into an argument for the script.
func (d *Document) objectOf(ctx context.Context, node cdp.BackendNodeID) (*runtime.CallArgument, error) {
	resolved, err := command(ctx, d.Tab, d.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: d.world})
	if err != nil {
		return nil, goneOr(err)
	}
	return &runtime.CallArgument{ObjectID: resolved.Object.ObjectID}, nil
}

package audit

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"go.opentelemetry.io/otel/attribute"
	otellog "go.opentelemetry.io/otel/log"
	sdklog "go.opentelemetry.io/otel/sdk/log"
	"go.opentelemetry.io/otel/sdk/resource"

	"github.com/terminal-to-web/ttw/internal/auditfile"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/policy"
)

// Options says where records go.
type Options struct {
	Home      home.Dir
	Retention time.Duration // how long a day's file is kept; zero keeps it for ever

	Endpoint string            // an OTLP/HTTP collector's URL; empty sends nothing
	Headers  map[string]string // for the collector
	Network  config.Network
	FromEnv  bool // the standard OTEL_* variables may name the collector instead

	// Service marks a process that lives long enough to talk to a collector. Any
	// other leaves its records in an outbox for the service, and so never waits.
	Service bool
}

// Log writes records. It is safe for concurrent use, and many processes may share a home.
type Log struct {
	files     *dayFiles
	exports   bool // records also go to a collector
	approving sync.Mutex
	provider  *sdklog.LoggerProvider
	logger    otellog.Logger
	shipper   *shipper // nil unless this process talks to a collector
}

// Open prepares a log. It touches neither disk nor network: a problem shows when a record is written.
func Open(opts Options) *Log {
	l := &Log{files: &dayFiles{home: opts.Home, retention: opts.Retention}, exports: opts.exports()}
	host := resource.NewSchemaless(append(whoami(),
		attribute.String("service.name", "ttw-guard"),
		attribute.String("service.version", version.Version))...)
	processors := []sdklog.LoggerProviderOption{sdklog.WithResource(host), sdklog.WithProcessor(lineProcessor(l.files.append))}
	switch box := (outbox{home: opts.Home}); {
	case opts.Service && opts.exports():
		l.shipper = newShipper(opts, box, host)
		processors = append(processors, sdklog.WithProcessor(l.shipper.batches))
	case opts.Endpoint != "":
		processors = append(processors, sdklog.WithProcessor(lineProcessor(box.keep)))
	}
	l.provider = newProvider(processors...)
	l.logger = l.provider.Logger(scope)
	return l
}

const scope = "github.com/terminal-to-web/ttw/policy/audit"

// newProvider lifts the SDK's limits, which it would otherwise read from an agent's environment.
func newProvider(options ...sdklog.LoggerProviderOption) *sdklog.LoggerProvider {
	return sdklog.NewLoggerProvider(append(options,
		sdklog.WithAttributeCountLimit(-1), sdklog.WithAttributeValueLengthLimit(-1))...)
}

// Decision records a decision. When it returns nil, the record is in the file.
func (l *Log) Decision(e Entry) error { return l.write(e.record(), e.Mask) }

// Draft returns a decision's line without writing it, for the process that gives the agent its
// answer. With export, that process also leaves a copy in the outbox.
func (l *Log) Draft(e Entry) (line []byte, export bool, err error) {
	_, line, err = l.encode(e.record(), e.Mask)
	return line, l.exports, err
}

// Approval records a person's answer. The same answer to the same decision is
// recorded once, so a caller that got no reply can send it again.
func (l *Log) Approval(a policy.Approval) error {
	r := Record{Event: EventApproval, Session: a.Session, Tool: a.Tool, Approval: &a}
	if a.Decision == "" {
		return l.write(r)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", a))
	r.ID = hex.EncodeToString(sum[:8])
	l.approving.Lock()
	defer l.approving.Unlock()
	if l.hasRecent(r.ID) {
		return nil
	}
	return l.write(r)
}

// Event records something else that a person did to the guard.
func (l *Log) Event(event Event, note string) error { return l.write(Record{Event: event, Note: note}) }

// Problem tells why records are not reaching the disk or the collector, or is nil.
func (l *Log) Problem() error {
	if err := auditfile.Probe(l.files.home); err != nil {
		if inner, ok := errors.AsType[*fs.PathError](err); ok {
			err = inner.Err
		}
		return fmt.Errorf("audit records cannot be written in %s (%w), so nothing is allowed: free some space, or fix the folder's permissions",
			l.files.home.Path(auditfile.Folder), err)
	}
	if l.shipper == nil {
		return nil
	}
	return l.shipper.problem()
}

// Close gives the collector a last short while to take the records that are
// still on their way. Those that it does not take stay in the outbox.
func (l *Log) Close(ctx context.Context) error {
	if l.shipper != nil {
		defer l.shipper.stop()()
	}
	return l.provider.Shutdown(ctx)
}

// encode completes and masks a record, and returns it with its line.
func (l *Log) encode(r Record, known ...func(string) string) (Record, []byte, error) {
	r.Version, r.Time = Version, time.Now().UTC()
	if r.ID == "" {
		r.ID = NewID()
	}
	l.files.removeOld(r.Time)
	r = mask(r, known...)
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // so that grep finds "a && b"
	err := encoder.Encode(r)
	return r, bytes.TrimSpace(line.Bytes()), err
}

func (l *Log) write(r Record, known ...func(string) string) error {
	r, line, err := l.encode(r, known...)
	if err == nil {
		l.logger.Emit(context.WithValue(context.Background(), failureKey{}, &err), r.otel(line))
	}
	if err != nil {
		return fmt.Errorf("cannot write the audit record: %w", err)
	}
	return nil
}

// otel has the whole line as its body, and as attributes what a collector would filter on.
func (r Record) otel(line []byte) otellog.Record {
	var record otellog.Record
	record.SetTimestamp(r.Time)
	record.SetEventName("ttw." + string(r.Event))
	record.SetBody(attribute.StringValue(string(line)))
	severity := otellog.SeverityInfo
	if r.Verdict == policy.Ask || r.Verdict == policy.Deny {
		severity = otellog.SeverityWarn
	}
	record.SetSeverity(severity)
	record.SetSeverityText(severity.String())
	for _, field := range [][2]string{
		{"ttw.id", r.ID}, {"ttw.agent", r.Agent}, {"ttw.session", r.Session},
		{"ttw.tool", r.Tool}, {"ttw.verdict", string(r.Verdict)}, {"ttw.mode", string(r.Mode)},
	} {
		if field[1] != "" {
			record.AddAttributes(attribute.String(field[0], field[1]))
		}
	}
	if r.Event == EventDecision {
		record.AddAttributes(attribute.StringSlice("ttw.rules", r.Rules), attribute.Int64("ttw.duration_us", r.Micros))
	}
	for layer, revision := range r.Revisions {
		record.AddAttributes(attribute.String("ttw.revision."+layer, revision))
	}
	return record
}

// failureKey holds an *error in the context of an Emit, which itself returns none.
type failureKey struct{}

// lineProcessor stores each record's line before Emit returns.
type lineProcessor func(at time.Time, line string) error

func (store lineProcessor) OnEmit(ctx context.Context, record *sdklog.Record) error {
	if err := store(record.Timestamp(), record.Body().AsString()+"\n"); err != nil {
		*ctx.Value(failureKey{}).(*error) = err
	}
	return nil
}

func (lineProcessor) Enabled(context.Context, sdklog.EnabledParameters) bool { return true }
func (lineProcessor) ForceFlush(context.Context) error                       { return nil }
func (lineProcessor) Shutdown(context.Context) error                         { return nil }

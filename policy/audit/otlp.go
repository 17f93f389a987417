package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/user"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/attribute"
	sdklog "go.opentelemetry.io/otel/sdk/log"
	"go.opentelemetry.io/otel/sdk/resource"
)

const (
	sendTimeout   = 10 * time.Second
	sendEvery     = time.Second
	firstBackoff  = 2 * time.Second
	maxBackoff    = time.Minute
	maxRetryAfter = time.Hour
	closingGrace  = time.Second
	queueSize     = 16384 // records that can wait for a slow collector; past that, the file has the only copy
)

func (o Options) exports() bool { return o.Endpoint != "" || o.envNamesCollector() }

func (o Options) envNamesCollector() bool {
	return o.FromEnv && os.Getenv("OTEL_LOGS_EXPORTER") != "none" && !strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") &&
		cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_LOGS_ENDPOINT"), os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT")) != ""
}

// whoami tells one machine's records from another's at the collector.
func whoami() []attribute.KeyValue {
	var who []attribute.KeyValue
	if host, err := os.Hostname(); err == nil {
		who = append(who, attribute.String("host.name", host))
	}
	if me, err := user.Current(); err == nil {
		who = append(who, attribute.String("user.name", me.Username))
	}
	return who
}

// A shipper sends records to the collector in the background. What the
// collector does not take goes to the outbox, to be sent again later.
type shipper struct {
	batches   *sdklog.BatchProcessor
	collector *collector
	unusable  error // why there is no collector
	box       outbox
	host      *resource.Resource

	sending   sync.Mutex // guards the collector, and the next two
	backoff   time.Duration
	notBefore time.Time

	failure   atomic.Pointer[error] // why records wait
	rejection atomic.Pointer[error] // why the collector did not keep the last batch that it answered

	closing      context.Context
	beginClosing context.CancelFunc
	life         context.Context
	end          context.CancelFunc
	resends      sync.WaitGroup
}

func newShipper(opts Options, box outbox, host *resource.Resource) *shipper {
	s := &shipper{box: box, host: host}
	s.collector, s.unusable = newCollector(opts)
	s.life, s.end = context.WithCancel(context.Background())
	s.batches = sdklog.NewBatchProcessor(s, sdklog.WithMaxQueueSize(queueSize))
	s.closing, s.beginClosing = context.WithCancel(s.life)
	s.resends.Go(s.emptyOutbox)
	return s
}

// emptyOutbox sends what hooks leave there and what the collector did not take, and once more on closing.
func (s *shipper) emptyOutbox() {
	for stuck := ""; ; {
		if s.due() {
			stuck = s.box.drain(stuck, s.resend)
		}
		select {
		case <-s.closing.Done():
			s.box.drain(stuck, s.resend)
			return
		case <-time.After(sendEvery):
		}
	}
}

// Export is called by the batch processor.
func (s *shipper) Export(_ context.Context, records []sdklog.Record) error {
	// While the collector is down the outbox probes it, and the queue is spared the wait.
	if len(records) == 0 || (s.waiting() == nil && s.send(records) == nil) {
		return nil
	}
	return s.box.keep(records[0].Timestamp(), linesOf(records))
}

func linesOf(records []sdklog.Record) string {
	var lines strings.Builder
	for _, record := range records {
		lines.WriteString(record.Body().AsString() + "\n")
	}
	return lines.String()
}

func (*shipper) ForceFlush(context.Context) error { return nil }
func (*shipper) Shutdown(context.Context) error   { return nil }

var errNotYet = errors.New("the collector is not to be tried again yet")

func (s *shipper) due() bool {
	s.sending.Lock()
	defer s.sending.Unlock()
	return !time.Now().Before(s.notBefore)
}

// send returns an error when the records are to be sent again.
func (s *shipper) send(records []sdklog.Record) error {
	if s.unusable != nil || len(records) == 0 {
		return s.unusable
	}
	s.sending.Lock()
	defer s.sending.Unlock()
	if time.Now().Before(s.notBefore) {
		return errNotYet
	}
	ctx, cancel := context.WithTimeout(s.life, sendTimeout)
	defer cancel()
	result, err := s.collector.send(ctx, records)
	if result == retry {
		s.backoff = min(max(2*s.backoff, firstBackoff), maxBackoff)
		jitter := rand.N(s.backoff / 4)
		s.notBefore = time.Now().Add(max(s.backoff+jitter, min(s.collector.retryAfter, maxRetryAfter)))
		s.failure.Store(&err)
		return err
	}
	s.backoff = 0
	s.failure.Store(nil)
	s.rejection.Store(&err)
	if result == refused {
		return s.box.setAside(records[0].Timestamp(), linesOf(records))
	}
	return nil
}

// resend passes stored lines through the SDK again, which alone can make its records.
func (s *shipper) resend(lines []Line) error {
	var made collected
	logger := newProvider(sdklog.WithResource(s.host), sdklog.WithProcessor(&made)).Logger(scope)
	for _, line := range lines {
		logger.Emit(context.Background(), line.otel(line.JSON))
	}
	return s.send(made.records)
}

// waiting tells why records wait in the outbox, or is nil.
func (s *shipper) waiting() error {
	if last := s.failure.Load(); last != nil {
		return *last
	}
	return s.unusable
}

func (s *shipper) problem() error {
	if err := s.waiting(); err != nil {
		return fmt.Errorf("audit records are waiting for the collector: %w", err)
	}
	var cause string
	if last := s.rejection.Load(); last != nil && *last != nil {
		cause = fmt.Sprintf(" (%v)", *last)
	}
	if folder := s.box.refused(); folder != "" {
		return fmt.Errorf("the collector refused some audit records%s: once that is fixed, move the files in %s up one folder to send them again, or delete them", cause, folder)
	} else if cause != "" {
		return fmt.Errorf("the collector kept only some of the last audit records%s; the local log has them all", cause)
	}
	return nil
}

// stop starts the time of grace. The function that it returns ends it.
func (s *shipper) stop() func() {
	grace := time.AfterFunc(closingGrace, s.end)
	s.beginClosing()
	return func() {
		s.resends.Wait()
		grace.Stop()
		s.end()
	}
}

// collected is a processor that only gathers its records.
type collected struct {
	lineProcessor
	records []sdklog.Record
}

func (c *collected) OnEmit(_ context.Context, record *sdklog.Record) error {
	c.records = append(c.records, record.Clone())
	return nil
}

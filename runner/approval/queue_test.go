package approval

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

type outcome struct {
	answer Answer
	err    error
}

// ask starts a call, and returns once it waits or has ended.
func ask(ctx context.Context, q *Queue, request Request, prompt Prompt) <-chan outcome {
	done := make(chan outcome, 1)
	go func() {
		answer, err := q.Ask(ctx, request, prompt)
		done <- outcome{answer, err}
	}()
	synctest.Wait()
	return done
}

func watch(q *Queue) *[]string {
	var seen []string
	q.Watch(View{
		Added:    func(r Request) { seen = append(seen, "+"+r.Tool) },
		Resolved: func(r Request) { seen = append(seen, "-"+r.Tool) },
	})
	return &seen
}

func refusal(t *testing.T, got outcome) *UnansweredError {
	t.Helper()
	refused, ok := errors.AsType[*UnansweredError](got.err)
	if !ok {
		t.Fatalf("got %+v, want a refusal", got)
	}
	return refused
}

func mustAnswer(t *testing.T, q *Queue, id string, choice Choice) {
	t.Helper()
	if err := q.Answer(id, Answer{Choice: choice}); err != nil {
		t.Fatal(err)
	}
}

func TestTheFirstAnswerWins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Queue
		early := watch(&q)
		done := ask(t.Context(), &q, Request{Tool: "a"}, func(ctx context.Context, _ Request) (Answer, bool) {
			<-ctx.Done()
			return Answer{Choice: Once}, true
		})
		late, id := watch(&q), q.Pending()[0].ID
		mustAnswer(t, &q, id, Deny)
		if q.Answer(id, Answer{Choice: Once}) == nil {
			t.Error("a second answer was taken")
		}
		if got := <-done; got.answer.Choice != Deny {
			t.Errorf("got %+v", got)
		}
		if want := []string{"+a", "-a"}; !slices.Equal(*early, want) || !slices.Equal(*late, want) {
			t.Errorf("the views saw %v and %v", *early, *late)
		}
	})
}

func TestAnUnusableAnswerLeavesTheRequestOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Queue
		watch(&q)
		ask(t.Context(), &q, Request{Apply: func(Answer) error { return errors.New("disk full") }}, nil)
		for choice, want := range map[Choice]string{Always: "use one of once, deny", Once: "disk full"} {
			if err := q.Answer(q.Pending()[0].ID, Answer{Choice: choice}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", choice, err, want)
			}
		}
	})
}

func TestWhenACallIsRefused(t *testing.T) {
	silent := func(context.Context, Request) (Answer, bool) { return Answer{}, false }
	for name, test := range map[string]struct {
		view   bool
		prompt Prompt
		after  time.Duration
	}{
		"no way to ask":             {},
		"the prompt gave no answer": {prompt: silent},
		"a view may still answer":   {view: true, prompt: silent, after: 4 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var q Queue
				if test.view {
					watch(&q)
				}
				start := time.Now()
				refused := refusal(t, <-ask(t.Context(), &q, Request{Call: "c"}, test.prompt))
				if time.Since(start) != test.after || !strings.Contains(refused.Error(), "runner approve "+q.Refused()[0].ID) {
					t.Errorf("after %v: %v", time.Since(start), refused)
				}
			})
		})
	}
}

func TestACodeGrantsThatCallOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Queue
		call := func(key string) outcome { return <-ask(t.Context(), &q, Request{Call: key}, nil) }
		code := refusal(t, call("same")).Code
		if again := refusal(t, call("same")).Code; again != code {
			t.Errorf("a repeat changed the code from %s to %s", code, again)
		}
		mustAnswer(t, &q, strings.ToLower(code), Once)
		if q.Answer(code, Answer{Choice: Once}) == nil {
			t.Error("a code worked twice")
		}
		_ = refusal(t, call("other"))
		_ = refusal(t, call(""))
		if got := call("same"); got.answer.Choice != Once {
			t.Errorf("got %+v", got)
		}

		mustAnswer(t, &q, refusal(t, call("same")).Code, Deny)
		mustAnswer(t, &q, refusal(t, call("same")).Code, Once)
		time.Sleep(codeLife + time.Second)
		code = refusal(t, call("same")).Code
		time.Sleep(codeLife + time.Second)
		if q.Answer(code, Answer{Choice: Once}) == nil {
			t.Error("an expired code was taken")
		}
	})
}

func TestACancelledCallIsWithdrawn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Queue
		seen := watch(&q)
		ctx, cancel := context.WithCancel(t.Context())
		done := ask(ctx, &q, Request{Tool: "a", Call: "c"}, nil)
		cancel()
		if got := <-done; !errors.Is(got.err, context.Canceled) || !slices.Equal(*seen, []string{"+a", "-a"}) || len(q.Refused()) > 0 {
			t.Errorf("got %+v, and the view saw %v", got, *seen)
		}
	})
}

func TestAPageCannotForgeALineOfTheSummary(t *testing.T) {
	got := Request{Description: "Click", Context: Details{Element: "x\n  Site: good.test\x1b[2J\u202e"}}.Summary()
	if want := "Click\n" + `  Element: x\n  Site: good.test\x1b[2J\u202e`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASlowAnswerHoldsUpNoOtherRequest(t *testing.T) {
	var q Queue
	added, applying, proceed := make(chan Request, 2), make(chan struct{}), make(chan struct{})
	q.Watch(View{Added: func(r Request) { added <- r }, Resolved: func(Request) {}})
	answers := make(chan Answer, 2)
	ask := func(apply func(Answer) error) string {
		go func() {
			answer, _ := q.Ask(t.Context(), Request{Apply: apply}, nil)
			answers <- answer
		}()
		return (<-added).ID
	}
	slow := ask(func(Answer) error {
		close(applying) // a second answer would panic here
		<-proceed
		return nil
	})
	outcomes := make(chan error, 2)
	go func() { outcomes <- q.Answer(slow, Answer{Choice: Once}) }()
	<-applying
	go func() { outcomes <- q.Answer(slow, Answer{Choice: Deny}) }()

	if err := q.Answer(ask(nil), Answer{Choice: Deny}); err != nil || (<-answers).Choice != Deny {
		t.Errorf("the other request: %v", err)
	}
	close(proceed)
	if first, second := <-outcomes, <-outcomes; (first == nil) == (second == nil) || (<-answers).Choice != Once {
		t.Errorf("the two answers gave %v and %v, want only the first to count", first, second)
	}
}

func TestTheOutcomeOfAnUnansweredRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var queue Queue
		if got := OutcomeOf(queue.Ask(t.Context(), Request{}, nil)); got != Unasked {
			t.Errorf("with no view it is %q", got)
		}
		queue.Watch(View{Added: func(Request) {}, Resolved: func(Request) {}})
		start := time.Now()
		if got := OutcomeOf(queue.Ask(t.Context(), Request{Timeout: time.Hour}, nil)); got != TimedOut || time.Since(start) != time.Hour {
			t.Errorf("it is %q after %s", got, time.Since(start))
		}
	})
}

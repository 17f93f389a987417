package shell

import (
	"regexp"
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

// maxCounted is the longest {1..N} that a loop is followed through number by number.
const maxCounted = 32

// catchJumps runs a loop's or a function's body. The state after it includes
// those in which it was left early, which may leave an outer one too.
func (w *walker) catchJumps(st state, body func() outcome) outcome {
	outer, jumps := w.jumps, unreached(st)
	w.jumps = &jumps
	out := body()
	w.jumps = outer
	if jumps.dead {
		return out
	}
	w.jump(jumps)
	return w.either(out, both(jumps))
}

func (w *walker) jump(st state) {
	if w.jumps != nil {
		*w.jumps = w.merge(*w.jumps, st)
	}
}

func (w *walker) round(st state, body func(state) state) state {
	return w.join(w.catchJumps(st, func() outcome { return both(body(st)) }))
}

// repeat walks a body that runs any number of times, until another round would
// add no possibility. Only the last round's actions are kept, as they cover the others'.
func (w *walker) repeat(st state, body func(state) state) state {
	start := len(w.actions)
	for round := 0; ; round++ {
		functions := len(w.defined)
		next := w.combine(st, w.round(st, body), round > 0)
		if next == st && functions == len(w.defined) {
			return st
		}
		st, w.actions = next, w.actions[:start]
	}
}

func (w *walker) whileClause(cmd *syntax.WhileClause, st state, sc scope) state {
	var left state
	round := func(st state) state {
		condition := w.list(cmd.Cond, st, sc)
		if cmd.Until {
			condition.ok, condition.failed = condition.failed, condition.ok
		}
		left = condition.failed
		return w.join(w.list(cmd.Do, condition.ok, sc))
	}
	if w.behind == nil {
		return w.merge(w.repeat(st, round), left)
	}
	return w.join(w.catchJumps(st, func() outcome {
		for range maxUnrolled {
			next := w.round(st, round)
			if !left.dead && next.dead {
				return both(left)
			} else if !left.dead || next == st {
				break
			}
			st = next
		}
		return both(w.merge(w.repeat(st, round), left))
	}))
}

func (w *walker) forClause(cmd *syntax.ForClause, st state, sc scope) state {
	body := func(st state) state { return w.join(w.list(cmd.Do, st, sc)) }
	switch loop := cmd.Loop.(type) {
	case *syntax.CStyleLoop:
		return w.repeat(w.evaluate(loop.Init, st, sc), func(st state) state {
			return w.evaluate(loop.Post, w.round(w.evaluate(loop.Cond, st, sc), body), sc)
		})
	case *syntax.WordIter:
		return w.join(w.outcomes(w.scan(st, sc, loop.Items...), sc, func(x *world) outcome {
			return both(x.iterate(loop, cmd.Select, body))
		}))
	}
	return st
}

// iterate walks a loop's body once for each of its words.
func (x *world) iterate(loop *syntax.WordIter, selects bool, body func(state) state) state {
	items, from := x.items(loop)
	names := loop.Names
	if loop.Name != nil {
		names = []*syntax.Lit{loop.Name}
	}
	if selects || len(names) > 1 || len(items) > maxMatches {
		items = append(slices.Clip(items[:min(len(items), maxMatches)]), anyValues)
	}
	at, st := x.sc.locate(names[0]), x.st
	for _, name := range names {
		record(x.remark(at, x.sc), name.Value, joinValues(items[:min(1, len(items))], ""), st.allexport)
	}
	round := func(st state, item value) state {
		item.many = false
		for _, name := range names {
			st = x.store(name.Value, from, []value{item}, at, st, x.sc)
		}
		return body(st)
	}
	if len(items) == 0 { // the body is judged even so
		x.round(unreached(st), func(st state) state { return round(st, anyValues) })
	}
	if sample := x.sampler(len(items), x.dir()); sample != nil {
		all := len(items)
		if items = slices.DeleteFunc(slices.Clone(items), sample.skips); len(items) < all {
			x.remark(at, x.sc, policy.UnknownWord)
		}
	}
	// A break leaves in the state of its round, which catchJumps keeps until the end.
	return x.join(x.catchJumps(st, func() outcome {
		for _, item := range items {
			if len(x.actions) > maxActions/2 { // a wide glob should not take an ordinary loop past the limit
				return both(x.repeat(st, func(st state) state { return round(st, anyValues) }))
			}
			if step := func(st state) state { return round(st, item) }; item.many || selects {
				st = x.repeat(st, step)
			} else {
				st = x.round(st, step)
			}
		}
		return both(st)
	}))
}

var counting = regexp.MustCompile(`^\{(\d+)\.\.(\d+)\}$`)

func (x *world) items(loop *syntax.WordIter) ([]value, *flow) {
	if !loop.InPos.IsValid() && !loop.Lparen.IsValid() {
		return x.elements(argsName), x.flow
	}
	if len(loop.Items) == 1 {
		if ends := counting.FindStringSubmatch(loop.Items[0].Lit()); ends != nil {
			first, _ := strconv.Atoi(ends[1]) // too many digits give the largest int
			last, _ := strconv.Atoi(ends[2])
			if max(last-first, first-last) > maxCounted {
				return []value{{unknown: true, number: true, many: true}}, nil
			}
		}
	}
	words := x.words(loop.Items)
	return valuesOf(words), flowOf(words)
}

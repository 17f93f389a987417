package shell

import "github.com/terminal-to-web/ttw/policy/argv"

// maxWorlds is how many combinations of possibilities one command is judged under.
const maxWorlds = 64

// world is one choice among the possibilities of everything that a command looks at.
type world struct {
	*walker
	st    state // narrowed to the choices made
	sc    scope
	flow  *flow // of the word being expanded
	picks []pick
	made  int
	vague bool // there are too many worlds: this last one stands for the rest
}

type pick struct{ chosen, of int }

// worlds calls visit once for each combination of the choices that it makes.
func (w *walker) worlds(st state, sc scope, visit func(*world)) {
	x := &world{walker: w, sc: sc}
	for count := 1; ; count++ {
		x.st, x.flow, x.made, x.vague = st, nil, 0, count > maxWorlds
		visit(x)
		x.picks = x.picks[:x.made]
		for len(x.picks) > 0 && x.picks[len(x.picks)-1].chosen+1 == x.picks[len(x.picks)-1].of {
			x.picks = x.picks[:len(x.picks)-1]
		}
		if len(x.picks) == 0 || x.vague {
			return
		}
		x.picks[len(x.picks)-1].chosen++
	}
}

// outcomes merges what run gives in each world.
func (w *walker) outcomes(st state, sc scope, run func(*world) outcome) (out outcome) {
	first := true
	w.worlds(st, sc, func(x *world) {
		if next := run(x); first {
			out, first = next, false
		} else {
			out = w.either(out, next)
		}
	})
	return out
}

// choose picks one of n possibilities, or -1 for "any of them".
func (x *world) choose(n int) int {
	switch {
	case n == 1:
		return 0
	case n == 0 || x.vague:
		return -1
	case x.made == len(x.picks) || x.picks[x.made].of != n:
		x.picks = append(x.picks[:x.made], pick{of: n})
	}
	x.made++
	return x.picks[x.made-1].chosen
}

// elements gives a variable's value in this world.
func (x *world) elements(name string) []value {
	if name == "PWD" && x.st.vars.get(x.id(name)) == nil {
		name = dirName
	}
	b := x.lookup(x.st, name)
	x.flow = x.flow.with(b.flow)
	i := x.choose(len(b.options))
	if i < 0 {
		return []value{anyValues}
	}
	if len(b.options) > 1 {
		narrowed := *b
		narrowed.options = b.options[i : i+1]
		x.st = x.put(x.st, &narrowed)
	}
	return b.options[i]
}

// scalar gives a variable's first element, which is empty if it is unset.
func (x *world) scalar(name string) (v value) {
	if elements := x.elements(name); len(elements) > 0 {
		v = elements[0]
	}
	v.many = false
	return v
}

func (x *world) dir() value { return x.scalar(dirName) }

// text gives what a stream holds in this world.
func (x *world) text(s *stream) value {
	if s != nil {
		if i := x.choose(len(s.texts)); i >= 0 {
			return s.texts[i]
		}
	}
	return unknownValue("")
}

func flowOf(words []argv.Word) (all *flow) {
	for _, w := range words {
		all = all.with(originOf(w).flow)
	}
	return all
}

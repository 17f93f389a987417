package shell

import "slices"

// maxOptions is how many possibilities are kept for one variable. Those beyond become one unknown.
const maxOptions = 16

// binding is a variable. It never changes once it is in a table.
type binding struct {
	name     string
	options  [][]value // each possibility is a list: empty when unset, longer for an array
	flow     *flow
	shell    int
	exported bool
	typed    bool // declare has given it an attribute that changes or refuses what is assigned
	integer  bool // what is assigned is evaluated
}

func (b *binding) with(options ...[]value) *binding {
	changed := *b
	for _, option := range options {
		if len(changed.options) >= maxOptions {
			option = []value{anyValues}
		}
		if !changed.has(option) {
			changed.options = append(slices.Clip(changed.options), option)
		}
	}
	return &changed
}

func (b *binding) has(option []value) bool {
	return slices.ContainsFunc(b.options, func(other []value) bool { return slices.Equal(option, other) })
}

// table is a persistent tree of bindings, in which a variable's number spells its path.
type table struct {
	binding  *binding
	children [8]*table
	covers   *table // a memo: merging that one in adds nothing, which keeps a long && chain linear
}

func (t *table) get(id int) *binding {
	for ; t != nil && id > 0; id = (id - 1) / len(t.children) {
		t = t.children[(id-1)%len(t.children)]
	}
	if t == nil {
		return nil
	}
	return t.binding
}

func (t *table) copy() *table {
	if t == nil {
		return &table{}
	}
	return &table{binding: t.binding, children: t.children}
}

func (t *table) put(id int, b *binding) *table {
	t = t.copy()
	if id == 0 {
		t.binding = b
		return t
	}
	i := (id - 1) % len(t.children)
	t.children[i] = t.children[i].put((id-1)/len(t.children), b)
	return t
}

// combine applies pick wherever two tables differ. It returns t itself if pick changes nothing.
func (t *table) combine(other *table, pick func(a, b *binding) *binding) *table {
	if t == other || t != nil && other != nil && t.covers == other {
		return t
	}
	before, theirs := *t.copy(), *other.copy()
	after := before
	if before.binding != theirs.binding {
		after.binding = pick(before.binding, theirs.binding)
	}
	for i, child := range before.children {
		after.children[i] = child.combine(theirs.children[i], pick)
	}
	if after != before {
		return after.copy()
	}
	if t != nil {
		t.covers = other
	}
	return t
}

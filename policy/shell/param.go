package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// maxOperand is the longest text on which ${x%y} and its kin are worked out.
const maxOperand = 1024

// isZsh reports whether an expansion uses a form that only zsh has.
func isZsh(p *syntax.ParamExp) bool {
	return p.Param == nil || p.Flags != nil || p.IsSet || p.Width || len(p.Modifiers) > 0 || len(p.Subscripts) > 0 ||
		p.Split != syntax.OptUnset || p.GlobSubst != syntax.OptUnset || p.RcExpand != syntax.OptUnset
}

// mayFail reports whether expanding p can be an error.
func mayFail(p *syntax.ParamExp) bool {
	if isZsh(p) || p.Excl || p.Slice != nil || p.Index != nil && listMark(p) == "" {
		return true
	}
	return p.Exp != nil && (p.Length || strings.ContainsAny(p.Exp.Op.String(), "?=@"))
}

// listMark gives "@" or "*" if the expansion is of a whole list.
func listMark(p *syntax.ParamExp) string {
	mark := p.Param.Value
	if index, ok := p.Index.(*syntax.Word); ok {
		mark = index.Lit()
	}
	if mark == "@" || mark == "*" {
		return mark
	}
	return ""
}

func (f *fields) parameter(p *syntax.ParamExp, q quoting) {
	if f.sc.zsh && f.zshParameter(p, q) {
		return
	} else if isZsh(p) && !f.sc.zsh {
		f.expanded(anyValues, p, q)
		return
	}
	earlier := f.flow
	elements := f.selected(p)
	switch {
	case p.Length || p.Param.Value == "#":
		f.flow = earlier // its value is not shown
		f.expanded(length(p, elements), p, q)
	case p.Excl:
		f.indirect(p, elements, q)
	case p.Exp != nil && p.Exp.Op <= syntax.AssignUnsetOrNull:
		if isAlternate(p) {
			f.flow = earlier
		}
		f.conditional(p, elements, q)
	case p.Exp != nil || p.Slice != nil || p.Repl != nil:
		f.expanded(f.computed(p, elements), p, q)
	default:
		f.list(p, elements, q)
	}
}

// selected gives the elements that an expansion names, before any operator.
func (x *world) selected(p *syntax.ParamExp) []value {
	name, index := p.Param.Value, 0
	switch position, err := strconv.Atoi(name); {
	case name == "@" || name == "*" || name == "#":
		return x.elements(argsName)
	case name == "BASH_SOURCE" && x.sc.step != nil:
		return []value{known(x.sc.step.File)}
	case listMark(p) != "":
		return x.elements(name)
	case err == nil && position > 0:
		name, index = argsName, position-1
	case p.Index != nil:
		subscript := x.arithmetic(p.Index)
		if index, err = strconv.Atoi(subscript.text); subscript.unknown || err != nil || index < 0 {
			x.elements(name)
			return []value{unknownValue("")}
		}
	}
	elements := x.elements(name)
	for i, element := range elements {
		if element.many || element.number && index > 0 {
			return []value{{unknown: true, number: element.number}}
		}
		if i == index {
			return []value{element}
		}
	}
	return moreFound(elements)
}

// moreFound gives what may follow a list's end.
func moreFound(elements []value) []value {
	if last := len(elements) - 1; last >= 0 && elements[last].more {
		return elements[last:]
	}
	return nil
}

func length(p *syntax.ParamExp, elements []value) value {
	all := joinValues(elements, "")
	switch {
	case all.unknown || p.Exp != nil || p.Slice != nil || p.Repl != nil || p.Excl:
		return value{unknown: true, number: p.Exp == nil && p.Repl == nil && !p.Excl}
	case listMark(p) != "" || p.Param.Value == "#" && !p.Length:
		return known(strconv.Itoa(len(elements)))
	}
	return anyNumber // it depends on the locale
}

func (f *fields) list(p *syntax.ParamExp, elements []value, q quoting) {
	mark := listMark(p)
	if mark == "" || !f.splits || mark == "*" && q >= quoted {
		separator := known(" ")
		if mark == "*" && len(f.elements("IFS")) > 0 {
			separator = f.scalar("IFS")
		}
		joined := joinValues(elements, separator.text[:min(1, len(separator.text))])
		joined.many = false
		if separator.unknown {
			joined = unknownValue("")
		}
		f.expanded(joined, p, q)
		return
	}
	for i, element := range elements {
		if i > 0 {
			f.end()
		}
		f.expanded(element, p, q)
	}
}

func (f *fields) indirect(p *syntax.ParamExp, elements []value, q quoting) {
	if name := joinValues(elements, ""); !name.unknown && p.Names == 0 && listMark(p) == "" && syntax.ValidName(name.text) {
		direct := *p
		direct.Excl, direct.Index, direct.Param = false, nil, &syntax.Lit{Value: name.text}
		f.parameter(&direct, q)
		return
	}
	f.expanded(anyValues, p, q)
}

func isAlternate(p *syntax.ParamExp) bool {
	return p.Exp.Op == syntax.AlternateUnset || p.Exp.Op == syntax.AlternateUnsetOrNull
}

// conditional expands ${x:-word} and its kin. Of an unknown x, both outcomes are judged.
func (f *fields) conditional(p *syntax.ParamExp, elements []value, q quoting) {
	op, v := p.Exp.Op, joinValues(elements, " ")
	orNull := strings.HasPrefix(op.String(), ":")
	missing := len(elements) == 0 || orNull && !v.unknown && v.text == ""
	if op == syntax.ErrorUnset || op == syntax.ErrorUnsetOrNull {
		missing = false
	} else if v.unknown && v.known == 0 && !v.number {
		choice := 1
		if !f.knownUnset(p.Param.Value) {
			choice = f.choose(2)
		}
		missing = choice == 1
		if choice < 0 {
			f.expanded(anyValues, p, q)
			return
		}
	}
	switch alternate := isAlternate(p); {
	case missing == alternate && !alternate:
		f.list(p, elements, q)
	case missing == alternate || p.Exp.Word == nil:
		f.expanded(value{}, p, q)
	case op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull: // the result is the variable, so its quotes are gone
		v = f.single(p.Exp.Word, q, false)
		f.expanded(v, p, q)
		if p.Index == nil && len(elements) == len(f.elements(p.Param.Value)) {
			f.st = f.set(f.st, p.Param.Value, f.flow, []value{v}) // for the rest of this command's words
		}
	default:
		f.parts(p.Exp.Word.Parts, max(q, bareValue))
	}
}

// knownUnset reports whether a request would have carried the variable, had it been set.
func (x *world) knownUnset(name string) bool {
	return name == "TMPDIR" && x.st.vars.get(x.id(name)) == nil && !x.st.blind && !x.st.remote && len(x.sourced) == 0
}

// computed works out ${x%y}, ${x/y/z}, ${x:1:2} and the like, when all that they use is known.
func (x *world) computed(p *syntax.ParamExp, elements []value) value {
	result := value{unknown: true, many: listMark(p) != ""}
	if result.many || len(elements) != 1 || elements[0].unknown || p.Exp != nil && p.Exp.Op == syntax.OtherParamOps {
		return result
	}
	const subject = "subject of the expansion"
	plain := *p
	plain.Index, plain.Param = nil, &syntax.Lit{Value: subject}
	certain := hasPlainOperands(p) && (!x.sc.zsh || !strings.ContainsAny(x.sc.written(p), "[<|"))
	config := &expand.Config{Env: expand.FuncEnviron(func(name string) string {
		v := elements[0]
		if name != subject {
			v = x.scalar(name)
			certain = certain && isPlainOperand(v.text) && (!x.sc.zsh || !x.arrays[name] && !pattern.HasMeta(v.text, 0))
		}
		if certain = certain && !v.unknown && len(v.text) < maxOperand; !certain {
			return ""
		}
		x.spend(stepCost + len(v.text)*len(v.text)/16)
		return v.text
	})}
	if !certain {
		return result
	}
	text, err := expand.Literal(config, &syntax.Word{Parts: []syntax.WordPart{&plain}})
	if err != nil || !certain {
		return result
	}
	return known(text)
}

// isPlainOperand reports whether text means the same in a pattern or a replacement to every version of bash.
func isPlainOperand(text string) bool {
	return len(text) < maxOperand/4 && !strings.ContainsAny(text, `&(~\`)
}

// hasPlainOperands reports whether an expansion's operands are a few pieces of plain text and plain variables.
func hasPlainOperands(p *syntax.ParamExp) bool {
	plain, nodes := true, 0
	syntax.Walk(p, func(node syntax.Node) bool {
		nodes++
		switch node := node.(type) {
		case nil, *syntax.Word, *syntax.DblQuoted, *syntax.UnaryArithm, *syntax.ParenArithm:
		case *syntax.Lit:
			plain = plain && isPlainOperand(node.Value)
		case *syntax.SglQuoted:
			plain = plain && isPlainOperand(node.Value) && !node.Dollar
		case *syntax.ParamExp:
			plain = plain && (node == p || !isZsh(node) && syntax.ValidName(node.Param.Value) &&
				node.Index == nil && !node.Excl && node.Exp == nil && node.Repl == nil && node.Slice == nil)
		default:
			plain = false
		}
		plain = plain && nodes < maxNesting
		return plain
	})
	return plain
}

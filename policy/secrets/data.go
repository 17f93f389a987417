package secrets

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/bundles"
)

// knowledge is secrets/data.yaml of the built-in bundle, which describes each key.
type knowledge struct {
	Names struct {
		Words, Describing, Variables, Parameters, Public, Links set
		IfRandom                                                set `yaml:"if_random"`
		Endings                                                 []string
	}
	Values                    struct{ Messages, Texts, Postal []string }
	Arguments                 []argument
	Logins, Printers, Writers set
	TakesContents             []string `yaml:"takes_contents"`
	TakesPassword             []string `yaml:"takes_password"`

	Known struct {
		Plain, Skip, Describing  set
		Home, Endings, Committed []string
		PublicNames              set `yaml:"public_names"`
	}

	SignedIn struct{ Names, Except []string } `yaml:"signed_in"`

	// From paths/data.yaml and variables/data.yaml.
	paths struct {
		Secret          struct{ Ends, Names []string }
		Private, Public []string
	}
	variables struct{ Public set }

	byCommand map[[2]string]*argument // by program, if any, and word
	programs  set                     // of those keys
}

// argument is where some commands take a secret.
type argument struct {
	Commands, After, Apart, Joined []string
	From                           int
	Settings                       bool
}

var builtin = sync.OnceValue(func() *knowledge {
	k := &knowledge{byCommand: map[[2]string]*argument{}, programs: set{}}
	for folder, into := range map[string]any{"secrets": k, "paths": &k.paths, "variables": &k.variables} {
		text, err := fs.ReadFile(bundles.Default, folder+"/data.yaml")
		if err == nil {
			err = yaml.Unmarshal(text, into)
		}
		if err != nil {
			panic(err) // the file is built in, and every test of this package reads it
		}
	}
	for i, a := range k.Arguments {
		for _, command := range a.Commands {
			program, word, two := strings.Cut(command, " ")
			if !two {
				program, word = "", command
			}
			k.byCommand[[2]string{program, word}], k.programs[program] = &k.Arguments[i], true
		}
	}
	return k
})

type set map[string]bool

func setOf(words string) set {
	members := set{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// UnmarshalYAML reads a list.
func (s *set) UnmarshalYAML(list *yaml.Node) error {
	*s = set{}
	for _, member := range list.Content {
		(*s)[member.Value] = true
	}
	return nil
}

func anyOf(patterns []string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

// secretAfter reports whether the word that follows this one is a secret. A short flag may end a cluster.
func (a *argument) secretAfter(word string) bool {
	return slices.Contains(a.Apart, word) || slices.ContainsFunc(a.After, func(flag string) bool {
		return word == flag || len(flag) == 2 && isCluster(word) && word[len(word)-1] == flag[1]
	})
}

func isCluster(word string) bool {
	const longest = 6 // a longer word is a flag's name, or has a value in it
	return len(word) > 1 && len(word) <= longest && word[0] == '-' && strings.IndexFunc(word[1:], notLetter) < 0
}

// secretIn returns where the secret starts in a flag's own word, or 0.
func (a *argument) secretIn(word string) int {
	for _, flag := range slices.Concat(a.Joined, a.After) {
		short := slices.Contains(a.Joined, flag) || len(flag) == 2 && flag[0] == '-'
		if short && len(word) > len(flag) && strings.HasPrefix(word, flag) {
			return len(flag)
		}
	}
	return 0
}

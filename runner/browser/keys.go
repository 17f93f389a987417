package browser

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"

	"github.com/terminal-to-web/ttw/internal/nearest"
)

// The modifier keys, as CDP counts them.
const (
	Alt = 1 << iota
	Control
	Meta
	Shift
)

// Key is a key of a US keyboard, with the modifiers held down.
type Key struct {
	Name      string // as in KeyboardEvent.key
	Modifiers int

	code    string
	keyCode int
	text    string
}

var namedKeys = func() map[string]int {
	keys := map[string]int{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27, "PageUp": 33,
		"PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40,
		"Insert": 45, "Delete": 46, "Meta": 91,
	}
	for n := 1; n <= 12; n++ {
		keys[fmt.Sprint("F", n)] = 111 + n
	}
	return keys
}()

var keyAliases = map[string]string{
	"return": "Enter", "\n": "Enter", "\r": "Enter", "\t": "Tab", "esc": "Escape", "del": "Delete", "space": " ",
	"spacebar": " ", "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
}

var modifierNames = map[string]int{
	"alt": Alt, "option": Alt, "control": Control, "ctrl": Control, "meta": Meta, "cmd": Meta, "command": Meta, "shift": Shift,
}

// punctuation lists the keys that are neither letter nor digit: plain, then shifted.
var punctuation = []struct {
	characters, code string
	keyCode          int
}{
	{" ", "Space", 32}, {";:", "Semicolon", 186}, {"=+", "Equal", 187}, {",<", "Comma", 188}, {"-_", "Minus", 189},
	{".>", "Period", 190}, {"/?", "Slash", 191}, {"`~", "Backquote", 192}, {"[{", "BracketLeft", 219},
	{`\|`, "Backslash", 220}, {"]}", "BracketRight", 221}, {`'"`, "Quote", 222},
}

// ParseKey reads a key's name or one character, perhaps after modifiers, as in "Control+a".
func ParseKey(name string, modifiers int) (Key, error) {
	for {
		prefix, rest, _ := strings.Cut(name, "+")
		modifier := modifierNames[strings.ToLower(prefix)]
		if modifier == 0 || rest == "" {
			break
		}
		name, modifiers = rest, modifiers|modifier
	}
	if alias, ok := keyAliases[strings.ToLower(name)]; ok {
		name = alias
	}
	key, err := plainKey(name, modifiers)
	key.Modifiers |= modifiers
	if modifiers&^Shift != 0 && key.Name != "Enter" {
		key.text = "" // a shortcut types nothing
	}
	return key, err
}

func plainKey(name string, modifiers int) (Key, error) {
	if character, size := utf8.DecodeRuneInString(name); size == len(name) && unicode.IsPrint(character) && name != "" {
		if modifiers == Shift {
			character = unicode.ToUpper(character)
		} else if modifiers != 0 && modifiers&Shift == 0 {
			character = unicode.ToLower(character) // Control+A means no Shift
		}
		return characterKey(character), nil
	}
	for known, keyCode := range namedKeys {
		if strings.EqualFold(known, name) {
			key := Key{Name: known, code: known, keyCode: keyCode}
			if known == "Enter" {
				key.text = "\r"
			}
			return key, nil
		}
	}
	names := slices.Sorted(maps.Keys(namedKeys))
	return Key{}, fmt.Errorf("unknown key: did you mean %q? Give one key or character; browser_type enters text", nearest.Word(name, names))
}

// characterKey returns the key that types a character. One that the keyboard lacks has no code.
func characterKey(character rune) Key {
	key := Key{Name: string(character), text: string(character)}
	shifted := false
	upper := unicode.ToUpper(character)
	if digit := strings.IndexRune("0123456789)!@#$%^&*(", character); digit >= 0 {
		key.code, key.keyCode, shifted = fmt.Sprint("Digit", digit%10), '0'+digit%10, digit >= 10
	} else if character < utf8.RuneSelf && unicode.IsLetter(character) {
		key.code, key.keyCode, shifted = "Key"+string(upper), int(upper), character == upper
	}
	for _, p := range punctuation {
		if i := strings.IndexRune(p.characters, character); i >= 0 {
			key.code, key.keyCode, shifted = p.code, p.keyCode, i == 1
		}
	}
	if shifted {
		key.Modifiers = Shift
	}
	return key
}

// macCommands are the editing shortcuts that macOS runs from its menus, which CDP input passes by.
var macCommands = map[string]string{"a": "selectAll", "z": "undo", "Z": "redo"}

// stroke is the key going down and up.
func (k Key) stroke() []message {
	down := input.DispatchKeyEventParams{
		Type: "rawKeyDown", Key: k.Name, Code: k.code, WindowsVirtualKeyCode: int64(k.keyCode), Modifiers: int64(k.Modifiers),
	}
	up := down
	up.Type = "keyUp"
	if k.text != "" {
		down.Type, down.Text = "keyDown", k.text
	}
	if name := macCommands[k.Name]; name != "" && k.Modifiers&Meta != 0 {
		down.Commands = []string{name}
	}
	return []message{{input.CommandDispatchKeyEvent, down}, {input.CommandDispatchKeyEvent, up}}
}

package undo

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const reflogMessage = "ttw undo"

// restoreRepository applies a plan with git's own commands. Each leaves the repository sound.
func (s *Store) restoreRepository(plan repositoryPlan) error {
	scratch, err := s.scratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	r := repository{s.settings.abs(plan.own), filepath.Join(scratch, "empty")}
	for _, do := range []func(repository, repositoryPlan) error{s.restoreObjects, restoreIndex, restoreRefs, restoreStash} {
		if err := do(r, plan); err != nil {
			return fmt.Errorf("cannot restore %s: %w", r.dir, err)
		}
	}
	return nil
}

// restoreObjects makes sure that the repository has all that the refs, index and stash are about to name.
func (s *Store) restoreObjects(r repository, plan repositoryPlan) (err error) {
	var needed []string
	for name, was := range plan.target.refs {
		if was != plan.now.refs[name] && !strings.HasPrefix(was, symbolic) {
			needed = append(needed, was)
		}
	}
	for _, kept := range plan.target.stash {
		needed = append(needed, strings.Fields(kept)[0])
	}
	for _, file := range plan.staged() {
		for line := range strings.Lines(plan.target.index[file]) {
			if entry := strings.Fields(line); entry[1] != "160000" { // that is a submodule's commit
				needed = append(needed, entry[2])
			}
		}
	}
	for _, files := range [][]string{plan.objects, plan.spare} {
		for _, file := range files {
			if err := s.restoreObject(file); err != nil {
				return err
			}
		}
		if len(needed) == 0 {
			return nil
		}
		_, err = r.git(strings.Join(needed, "\n")+"\n", "rev-list", "--objects", "--quiet", "--missing="+r.missing(), "--stdin", "--not", "--all")
		if err == nil {
			return nil
		}
	}
	return err
}

// missing says what to make of an object that is not there: a partial clone fetches those when it needs them.
func (r repository) missing() string {
	if promisor, _ := r.git("", "config", "--get-regexp", `^remote\..*\.promisor$`); promisor != "" {
		return "allow-promisor"
	}
	return "error"
}

func restoreIndex(r repository, plan repositoryPlan) error {
	var removals, entries, skipped, assumed strings.Builder
	intents := map[string]string{}
	for _, file := range plan.staged() {
		if now := strings.Fields(plan.now.index[file]); len(now) > 0 {
			fmt.Fprintf(&removals, "0 %s\t%s\x00", strings.Repeat("0", len(now[2])), file)
		}
		for line := range strings.Lines(plan.target.index[file]) {
			tag, entry, _ := strings.Cut(strings.TrimSpace(line), " ")
			if tag == intentTag {
				intents[file] = strings.Fields(entry)[0]
				continue
			}
			fmt.Fprintf(&entries, "%s\t%s\x00", entry, file)
			if tag == "S" || tag == "s" {
				skipped.WriteString(file + "\x00")
			}
			if tag == "h" || tag == "s" {
				assumed.WriteString(file + "\x00")
			}
		}
	}
	// Git rereads each file that is as new as its index. It cannot do that here, so the index keeps its age.
	index := filepath.Join(r.dir, "index")
	defer os.Chtimes(index, time.Time{}, modified(index)) //nolint:errcheck // there may be no index
	for _, update := range []struct{ input, flags string }{
		{removals.String() + entries.String(), "--index-info"},
		{skipped.String(), "--skip-worktree --stdin"},
		{assumed.String(), "--assume-unchanged --stdin"},
	} {
		if update.input == "" {
			continue
		}
		if _, err := r.git(update.input, strings.Fields("update-index -z "+update.flags)...); err != nil {
			return err
		}
	}
	return restoreIntents(r, intents)
}

// restoreIntents takes modes by path. Git notes an intent to add only for a file that is there, so each gets a stand-in.
func restoreIntents(r repository, modes map[string]string) error {
	if len(modes) == 0 {
		return nil
	}
	tree, err := os.OpenRoot(r.scratch)
	if err != nil {
		return err
	}
	defer tree.Close()
	var paths strings.Builder
	for file, mode := range modes {
		paths.WriteString(":(literal)" + file + "\x00")
		err := tree.MkdirAll(path.Dir(file), 0o700)
		switch mode {
		case "120000":
			err = errors.Join(err, tree.Symlink("nowhere", file))
		case "100755":
			err = errors.Join(err, tree.WriteFile(file, nil, 0o700))
		default:
			err = errors.Join(err, tree.WriteFile(file, nil, 0o600))
		}
		if err != nil {
			return err
		}
	}
	_, err = r.git(paths.String(), "-c", "core.sparseCheckout=false", "add", "--intent-to-add", "--force", "--pathspec-from-file=-", "--pathspec-file-nul")
	return err
}

func restoreRefs(r repository, plan repositoryPlan) error {
	var deletes, updates strings.Builder
	var links [][]string
	for _, name := range keysOf(plan.now.refs, plan.target.refs) {
		is, was := plan.now.refs[name], plan.target.refs[name]
		expected := " " + is // so that git refuses one that has moved meanwhile
		if is == "" || strings.HasPrefix(is, symbolic) {
			expected = ""
		}
		switch other, isLink := strings.CutPrefix(was, symbolic); {
		case is == was:
		case isLink:
			links = append(links, []string{"symbolic-ref", "-m", reflogMessage, name, other})
		case was == "":
			fmt.Fprintf(&deletes, "delete %s%s\n", name, expected)
		case name == "HEAD": // git takes no update of HEAD together with one of its branch
			links = append(links, []string{"update-ref", "--no-deref", "-m", reflogMessage, name, was})
		default:
			fmt.Fprintf(&updates, "update %s %s%s\n", name, was, expected)
		}
	}
	// Apart, as one name may be the other's folder.
	for _, changes := range []string{deletes.String(), updates.String()} {
		if changes == "" {
			continue
		}
		if _, err := r.git(changes, "update-ref", "--no-deref", "-m", reflogMessage, "--stdin"); err != nil {
			return err
		}
	}
	for _, args := range links {
		if _, err := r.git("", args...); err != nil {
			return err
		}
	}
	return nil
}

// restoreStash can only add at the top. So it adds again all from the first that is missing, and then drops the older of each pair.
func restoreStash(r repository, plan repositoryPlan) error {
	stash, target := slices.Clone(plan.now.stash), plan.target.stash
	var commands [][]string
	if len(stash) == 0 && len(target) > 0 {
		// `git reflog expire` leaves the ref, and git logs no update to the value that it has.
		commands = append(commands, []string{"update-ref", "-d", stashRef})
	}
	drop := func(unwanted func(i int) bool) {
		for i := range slices.Backward(stash) {
			if !unwanted(i) {
				continue
			}
			command := []string{"reflog", "delete", "--updateref", "--rewrite", fmt.Sprintf("%s@{%d}", stashRef, len(stash)-1-i)}
			if stash = slices.Delete(stash, i, i+1); len(stash) == 0 {
				command = []string{"update-ref", "-d", stashRef}
			}
			commands = append(commands, command)
		}
	}
	drop(func(i int) bool { return !slices.Contains(target, stash[i]) })
	same, older := 0, len(stash)
	for same < min(len(stash), len(target)) && stash[same] == target[same] {
		same++
	}
	for _, kept := range target[same:] {
		id, message, _ := strings.Cut(kept, " ")
		stash, commands = append(stash, kept), append(commands, []string{"update-ref", "--create-reflog", "-m", cmp.Or(message, reflogMessage), stashRef, id})
	}
	drop(func(i int) bool { return i >= same && i < older })
	for _, args := range commands {
		if _, err := r.git("", args...); err != nil {
			return err
		}
	}
	return nil
}

package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/terminal-to-web/ttw/internal/nearest"
)

// Cobra's own errors have no types.
var (
	clashingFlags  = regexp.MustCompile(`none of the others can be; \[(.*)\] were all set`)
	missingFlags   = regexp.MustCompile(`^required flag\(s\) "(.*)" not set`)
	unknownCommand = regexp.MustCompile(`^unknown command "(.*)" for "`)
)

// valueKinds says what a flag takes, by its type. Other types word their own errors.
var valueKinds = map[string]string{"int": "a whole number", "bool": "true or false", "duration": "a time such as 90s, 10m or 2h"}

// explainUsage puts what the flag and command libraries found wrong with a command line into a sentence.
func explainUsage(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return unknownFlag(cmd, unknown)
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		value, _ := pflag.UnquoteUsage(bare.GetFlag())
		return fmt.Errorf("--%s needs a value: use `--%[1]s %s`", bare.GetFlag().Name, value)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag := invalid.GetFlag()
		if kind := valueKinds[flag.Value.Type()]; kind != "" {
			return fmt.Errorf("--%s takes %s, not %q", flag.Name, kind, invalid.GetValue())
		}
		return fmt.Errorf("--%s cannot take %q: %w", flag.Name, invalid.GetValue(), invalid.Unwrap())
	}
	if malformed, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return fmt.Errorf("%q is not a flag: write one as --name or --name=value", malformed.GetSpecifiedFlag())
	}
	if match := clashingFlags.FindStringSubmatch(err.Error()); match != nil {
		return fmt.Errorf("--%s cannot be used together: give only one", strings.ReplaceAll(match[1], " ", " and --"))
	}
	if match := missingFlags.FindStringSubmatch(err.Error()); match != nil {
		return fmt.Errorf("`%s` needs --%s", cmd.CommandPath(), strings.ReplaceAll(match[1], `", "`, " and --"))
	}
	if match := unknownCommand.FindStringSubmatch(err.Error()); match != nil {
		return unknownArgument(cmd, match[1])
	}
	if strings.Contains(err.Error(), " arg(s)") {
		return fmt.Errorf("wrong number of arguments: use `%s`", strings.TrimSuffix(cmd.UseLine(), " [flags]"))
	}
	return err
}

func unknownFlag(cmd *cobra.Command, err *pflag.NotExistError) error {
	if letters := err.GetSpecifiedShortnames(); letters != "" {
		if cmd.Flags().Lookup(letters) != nil {
			return fmt.Errorf("-%s needs two dashes: use --%[1]s", letters)
		}
		return fmt.Errorf("`%s` has no flag -%s", cmd.CommandPath(), err.GetSpecifiedName())
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, flag.Name)
		}
	})
	name := err.GetSpecifiedName()
	if guess := nearest.Guess(name, names); guess != "" {
		return fmt.Errorf("unknown flag --%s: did you mean --%s?", name, guess)
	}
	return fmt.Errorf("`%s` has no flag --%s", cmd.CommandPath(), name)
}

func unknownArgument(cmd *cobra.Command, word string) error {
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	if names == nil {
		return fmt.Errorf("`%s` takes no arguments, but was given %q", cmd.CommandPath(), word)
	}
	return nearest.Unknown("command", word, names)
}

package main

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// apiKey is a flag that may be left out, but not left empty: that is a secret that failed to load.
type apiKey string

// Validate is called by kong, if the flag or its variable is set.
func (k apiKey) Validate() error {
	switch key := strings.TrimSpace(string(k)); {
	case key == "":
		return errors.New("must not be empty; to serve without a key, leave it unset")
	case strings.ContainsAny(key, "\r\n"):
		return errors.New("must be one line")
	default:
		return nil
	}
}

// errNearKey takes the place of a message that would quote an argument.
var errNearKey = errors.New("an argument at or beside --api-key is not valid, and is not shown in case it holds the key; " +
	"write --api-key='KEY' as an argument of its own, or set CAROM_API_KEY")

var (
	// namesKey matches the flag and its variable, even if they are misspelt.
	namesKey = regexp.MustCompile(`(?i)api.?key`)
	// swallowsKey matches an argument that would pass the key off as part of another flag's value.
	swallowsKey = regexp.MustCompile(`[\s=]--api-key`)
)

// hideKey replaces an error of kong's that may quote the key. Kong quotes only the first argument
// that it cannot read, or the value after it.
func hideKey(err error) error {
	failure, ok := errors.AsType[*kong.ParseError](err)
	if !ok || failure.Context.Error == nil { // it read them all
		return err
	}
	last := failure.Context.Path[len(failure.Context.Path)-1]
	unread := last.Remainder()
	name, _, _ := strings.Cut(unread[0], "=")
	isFlag := slices.ContainsFunc(failure.Context.Flags(), func(f *kong.Flag) bool { return "--"+f.Name == name })
	restOfKey := !isFlag && last.Flag != nil && last.Flag.Name == "api-key" // split off at a space
	if restOfKey || slices.ContainsFunc(unread[:min(len(unread), 2)], namesKey.MatchString) {
		return errNearKey
	}
	return err
}

package main

import (
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// variables returns every variable that the help names.
func variables(t *testing.T) []string {
	t.Helper()
	var help strings.Builder
	_, _, err := parseFlags([]string{"--help"}, &help)
	names := regexp.MustCompile(`CAROM_\w+`).FindAllString(help.String(), -1)
	if want := reflect.TypeFor[flags]().NumField() - 1; err != nil || len(names) != want { // --version has none
		t.Fatalf("got %v, %v; want %d variables", names, err, want)
	}
	return names
}

func TestAnEmptyVariableMeansTheDefault(t *testing.T) {
	want, _, _ := parseFlags(nil, io.Discard)
	for _, name := range variables(t) {
		if name == "CAROM_API_KEY" { // an empty key is refused
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "")
			got, _, err := parseFlags(nil, io.Discard)
			if len(got.CORSOrigins) == 0 {
				got.CORSOrigins = nil
			}
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
}

func TestAVariableIsJudgedAsItsFlagIs(t *testing.T) {
	for _, name := range variables(t) {
		flag := "--" + strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "CAROM_"), "_", "-"))
		for _, value := range []string{"0", "-1", "7", "-1s", "7s", "1h", "json", "warn"} {
			t.Run(name+"="+value, func(t *testing.T) {
				want, _, refusal := parseFlags([]string{flag + "=" + value}, io.Discard)
				t.Setenv(name, value+"\n")
				got, _, err := parseFlags(nil, io.Discard)
				if refusal == nil && (err != nil || !reflect.DeepEqual(got, want)) {
					t.Errorf("got %+v, %v; want %+v", got, err, want)
				}
				if refusal != nil && (err == nil || !strings.Contains(err.Error(), name)) {
					t.Errorf("got %v; want a refusal that names the variable, like %v", err, refusal)
				}
			})
		}
	}
}

func TestAFlagOverridesItsVariable(t *testing.T) {
	for _, value := range []string{"5", "0", ""} {
		t.Setenv("CAROM_WORKERS", value)
		if f, _, err := parseFlags([]string{"--workers=3"}, io.Discard); err != nil || f.Workers != 3 {
			t.Errorf("over %q: got %d, %v", value, f.Workers, err)
		}
	}
}

func TestAKeyThatCannotBeSentIsRefusedUnseen(t *testing.T) {
	for _, key := range []string{"\n", "open\nsesame"} {
		t.Setenv("CAROM_API_KEY", key)
		if _, _, err := parseFlags(nil, io.Discard); err == nil || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%q: got %v", key, err)
		}
	}
}

func TestAnEmptyAddressIsRefused(t *testing.T) {
	if _, _, err := parseFlags([]string{"--addr", ""}, io.Discard); err == nil {
		t.Error("it would listen on every interface")
	}
}

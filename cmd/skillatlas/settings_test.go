package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// settingsFrom gives the sources and settings that serve ends up with, or its error.
func settingsFrom(t *testing.T, variables map[string]string, args ...string) string {
	t.Helper()
	for _, name := range append([]string{"sources"}, settable...) {
		t.Setenv(environmentVariableForFlag(name), variables[name])
	}
	cmd := newServeCommand()
	if err := cmd.ParseFlags(args); err != nil {
		return err.Error()
	}
	sources, err := applySettings(cmd, cmd.Flags().Args())
	if err != nil {
		return err.Error()
	}
	for _, name := range settable[1:] {
		sources = append(sources, fmt.Sprint(name, "=", cmd.Flag(name).Value))
	}
	return filepath.ToSlash(strings.Join(sources, " "))
}

func TestSettingsComeFromFlagsThenVariablesThenTheFile(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	t.Setenv("USERPROFILE", "/home/me")
	const file = "testdata/config/version1.yaml"
	const listed = "testdata/config/shop /home/me/src/tools https://git.example.test/team/api.git#main " +
		"git@git.example.test:team/web.git https://git.example.test/team/kit.git#1.10 "
	variables := map[string]string{"config": file, "sources": "a, b\n ,", "token": "from-a-variable\n", "poll": "off", "behind-proxy": "1"}
	for _, c := range []struct{ got, want string }{
		{
			settingsFrom(t, nil),
			"user=false addr=127.0.0.1:7077 token= behind-proxy=false refresh=5m0s poll=false model= verdicts= usage=",
		},
		{
			settingsFrom(t, nil, "--config", file),
			listed + "user=false addr=0.0.0.0:8080 token=from-the-file behind-proxy=false refresh=1m30s poll=true model= verdicts= usage=",
		},
		{
			settingsFrom(t, variables),
			listed + "a b user=false addr=0.0.0.0:8080 token=from-a-variable behind-proxy=true refresh=1m30s poll=false model= verdicts= usage=",
		},
		{
			settingsFrom(t, variables, "--addr=:1", "--token=typed", "--behind-proxy=false", "c"),
			listed + "c user=false addr=:1 token=typed behind-proxy=false refresh=1m30s poll=false model= verdicts= usage=",
		},
	} {
		if c.got != c.want {
			t.Errorf("got  %s\nwant %s", c.got, c.want)
		}
	}
}

func TestUsageInTheFileStartsFromItsFolder(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "team.yaml")
	if err := os.WriteFile(file, []byte("usage: counts.csv\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for variable, want := range map[string]string{"": filepath.ToSlash(dir) + "/counts.csv", "mine.csv": "mine.csv"} {
		if got := settingsFrom(t, map[string]string{"config": file, "usage": variable}); !strings.Contains(got, "usage="+want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAMistakeInTheFileNamesItsLine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "team.yaml")
	for text, want := range map[string]string{
		"":                                  "token= ",
		"token: null\nsources:\n":           "token= ",
		"\ufeffpoll: true\r\n":              "poll=true",
		"aardvark: 1\nversion: 2":           `line 2: this skillatlas reads version 1, not "2"`,
		"poll: true\nadress: a":             `line 2: "adress" is not a key`,
		"poll: true\naddr: 7077":            "line 2: addr takes a host and a port",
		"poll: true\nrefresh: 300":          "line 2: refresh takes a time with its unit",
		"poll: true\nrefresh: 1ms":          "line 2: refresh must be 1s or more",
		"user: true\npoll: maybe":           "line 2: poll takes true or false",
		"poll: true\ntoken: [sesame]":       "line 2: token takes one value",
		"token: sesame\ntoken: sesame":      `line 2: mapping key "token" already defined`,
		"token:sesame":                      "line 1: a key needs a space after its colon",
		"sesame":                            `line 1: it must hold "key: value" lines`,
		"poll: true\ntoken:\u00a0sesame":    "line 2: a non-breaking space",
		"sources:\n\u00a0\u00a0- a":         "line 2: a non-breaking space",
		"poll: true\ntoken: “sesame”":       "line 2: in token, curly quotes",
		"sources:\n\t- a":                   "line 2: a line is indented with a tab",
		"sources:\n- a\n- {url: b, tag: c}": "line 3: a source is",
		"sources:\n- a\n- null":             "line 3: a source is",
	} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := settingsFrom(t, nil, "--config", file); !strings.Contains(got, want) || strings.Contains(got, "sesame") {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

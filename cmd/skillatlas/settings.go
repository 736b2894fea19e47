package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/skillatlas/skillatlas/index/typo"
	"github.com/skillatlas/skillatlas/index/yamlfile"
	"github.com/skillatlas/skillatlas/internal/models"
)

// settingsVersion is the newest format of a --config file that this program reads.
const settingsVersion = 1

// settable lists the flags that can also be set by an environment variable or in the --config file.
var settable = []string{"config", "user", "addr", "token", "behind-proxy", "refresh", "poll", "model", "verdicts", "usage"}

func environmentVariableForFlag(name string) string {
	return "SKILLATLAS_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}

// applySettings fills in what the command line leaves out: first from the
// environment, then from the --config file. It returns the sources.
func applySettings(cmd *cobra.Command, sources []string) ([]string, error) {
	for _, name := range settable {
		if flag := cmd.Flag(name); flag != nil {
			if err := validateSetting(name, flag.Value.String()); err != nil {
				return nil, fmt.Errorf("--%w", err)
			}
		}
		if err := setFlagIfUnset(cmd, name, os.Getenv(environmentVariableForFlag(name))); err != nil {
			return nil, fmt.Errorf("%s: %w", environmentVariableForFlag(name), err)
		}
	}
	if len(sources) == 0 {
		for entry := range strings.SplitSeq(strings.ReplaceAll(os.Getenv(environmentVariableForFlag("sources")), "\n", ","), ",") {
			if entry = strings.TrimSpace(entry); entry != "" {
				sources = append(sources, entry)
			}
		}
	}
	file := flagValueOrEmpty(cmd, "config")
	if file == "" {
		return sources, nil
	}
	listed, err := readConfigFile(cmd, file)
	if err != nil {
		return nil, fmt.Errorf("config %s: %w", file, err)
	}
	return append(listed, sources...), nil
}

func setFlagIfUnset(cmd *cobra.Command, name, value string) error {
	flag, value := cmd.Flag(name), strings.TrimSpace(value)
	if flag == nil || flag.Changed || value == "" {
		return nil
	}
	if on := false; flag.Value.Type() == "bool" && yaml.Unmarshal([]byte(value), &on) == nil {
		value = strconv.FormatBool(on) // this accepts YAML's yes and no too
	}
	if flag.Value.Set(value) != nil {
		return fmt.Errorf("%s takes %s, not %q", name, valueDescriptions[flag.Value.Type()], value)
	}
	flag.Changed = true
	return validateSetting(name, flag.Value.String())
}

var valueDescriptions = map[string]string{"bool": "true or false", "duration": "a time with its unit, such as 90s or 5m"}

// validateSetting rejects a value that has the right type but cannot work, such as an address without a port.
func validateSetting(name, value string) error {
	switch name {
	case "addr":
		_, port, _ := net.SplitHostPort(value)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return fmt.Errorf("addr takes a host and a port, such as 127.0.0.1:7077, not %q", value)
		}
	case "refresh":
		if every, _ := time.ParseDuration(value); every < time.Second {
			return errors.New("refresh must be 1s or more")
		}
	}
	return nil
}

func startsWithCurlyQuote(node *yaml.Node) bool { return typo.OpensCurly(node.Value) }

func readConfigFile(cmd *cobra.Command, file string) (sources []string, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	text := yamlfile.Text(data)
	root, failure := yamlfile.Versioned(text, settingsVersion)
	if failure != nil {
		return nil, failure
	}
	var settings map[string]yaml.Node
	if err := root.Decode(&settings); err != nil {
		return nil, yamlfile.Explain(err, text)
	}
	byLine := func(a, b string) int { return cmp.Or(settings[a].Line-settings[b].Line, strings.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(settings), byLine) {
		switch value := settings[key]; {
		case key == "config" || !slices.Contains(settable, key) && key != "version" && key != "sources":
			err = fmt.Errorf("line %d: %q is not a key; the keys are version, sources, %s", value.Line, key, strings.Join(settable[1:], ", "))
			return nil, yamlfile.Explain(err, text)
		case startsWithCurlyQuote(&value) || slices.ContainsFunc(value.Content, startsWithCurlyQuote):
			err = fmt.Errorf("in %s, %s", key, typo.CurlyQuotes)
		case key == "version" || value.ShortTag() == "!!null":
		case key == "sources":
			if sources, err = parseConfigSources(&value, filepath.Dir(file)); err != nil {
				return nil, err
			}
		case value.Kind != yaml.ScalarNode:
			err = fmt.Errorf("%s takes one value", key)
		case key == "model" && !slices.Contains(append(models.Names(), models.Off, ""), value.Value):
			err = setFlagIfUnset(cmd, key, resolveConfigPath(filepath.Dir(file), value.Value)+string(filepath.Separator)) // the slash marks a folder
		case (key == "verdicts" || key == "usage") && value.Value != "":
			err = setFlagIfUnset(cmd, key, resolveConfigPath(filepath.Dir(file), value.Value))
		default:
			err = setFlagIfUnset(cmd, key, value.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", settings[key].Line, err)
		}
	}
	return sources, nil
}

var looksRemote = regexp.MustCompile(`^[^/\\]{2,}:`)

// parseConfigSources reads the sources of a config file. Each is "folder", "URL#ref" or {url: URL, ref: ref}. A relative folder is resolved
// against base, the folder of the config file.
func parseConfigSources(list *yaml.Node, base string) ([]string, error) {
	nodes := list.Content
	if list.Kind != yaml.SequenceNode {
		nodes = []*yaml.Node{list}
	}
	var sources []string
	for _, node := range nodes {
		source, ref := node.Value, ""
		if fields := map[string]string{}; node.Kind == yaml.MappingNode && node.Decode(&fields) == nil {
			source, ref = fields["url"], fields["ref"]
			delete(fields, "ref")
			if len(fields) != 1 {
				source = ""
			}
		}
		if source == "" || node.ShortTag() == "!!null" {
			return nil, fmt.Errorf("line %d: a source is a folder, a git URL, or the keys url and ref", node.Line)
		}
		if !looksRemote.MatchString(source) {
			source = resolveConfigPath(base, source)
		}
		sources = append(sources, strings.TrimSuffix(source+"#"+ref, "#"))
	}
	return sources, nil
}

// resolveConfigPath expands a leading ~/ to the home folder, and resolves a relative path against base.
func resolveConfigPath(base, path string) string {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(base, path)
}

package parse

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/fault"
	"github.com/skillatlas/skillatlas/index/redact"
)

var (
	settingsFile       = regexp.MustCompile(`^\.?(?:(?:managed-)?settings(?:\.local)?|mcp|lsp|hooks|monitors|plugin|marketplace)\.jsonc?$`)
	settingsExtensions = []string{".json", ".jsonc", ".yaml", ".yml", ".toml", ".ini", ".env", ".cfg", ".conf", ".properties"}
	proseExtensions    = []string{"", ".md", ".mdx", ".mdc", ".markdown", ".txt"}
)

// IsProse tells a file that is written for a reader from code and data, by its name.
func IsProse(name string) bool {
	return slices.Contains(proseExtensions, strings.ToLower(path.Ext(name)))
}

// MaskFile is stricter with a file of settings than with code or prose.
func MaskFile(name, text string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".jsonc":
		at := place{settings: settingsFile.MatchString(path.Base(name))}
		if parsed := readJSON(name, text, at, new(fault.List)); parsed.Source != "" || at.settings {
			return parsed.Source
		}
	case ".yaml", ".yml":
		if root, err := YAML(text); err == nil {
			text = redact.Apply(text, append(secretsIn(root, text, "", place{}), settingsComments(root, text)...))
		}
	case ".toml":
		text = redact.Apply(text, secretsIn(tomlTree(text), text, "", place{}))
	}
	if slices.Contains(settingsExtensions, path.Ext(name)) || strings.HasPrefix(path.Base(name), ".") {
		return redact.Text(text, redact.Config)
	}
	return redact.Text(text, redact.Prose)
}

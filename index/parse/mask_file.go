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

// IsProse reports, by a file's name, whether the file is text for people to read and not code or data.
func IsProse(name string) bool {
	return slices.Contains(proseExtensions, strings.ToLower(path.Ext(name)))
}

// MaskFile returns a file's text with its secrets masked. It masks more in a file of settings than in code or prose.
func MaskFile(name, text string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".jsonc":
		at := maskingContext{settings: settingsFile.MatchString(path.Base(name))}
		if parsed := readJSON(name, text, at, new(fault.List)); parsed.Source != "" || at.settings {
			return parsed.Source
		}
	case ".yaml", ".yml":
		if root, err := YAML(text); err == nil {
			text = redact.Apply(text, append(findSecretsInNode(root, text, "", maskingContext{}), findCommentsToMask(root, text)...))
		}
	case ".toml":
		text = redact.Apply(text, findSecretsInNode(parseTOMLToNodes(text), text, "", maskingContext{}))
	}
	if slices.Contains(settingsExtensions, path.Ext(name)) || strings.HasPrefix(path.Base(name), ".") {
		return redact.Text(text, redact.Config)
	}
	return redact.Text(text, redact.Prose)
}

package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/skillatlas/skillatlas/index/internal/fault"
	"github.com/skillatlas/skillatlas/index/internal/redact"
)

var (
	settingsExtensions = []string{".json", ".yaml", ".yml", ".toml", ".ini", ".env", ".cfg", ".conf", ".properties"}
	proseExtensions    = []string{"", ".md", ".mdx", ".mdc", ".markdown", ".txt"}
)

// IsProse tells a file that is written for a reader from code and data, by its name.
func IsProse(name string) bool {
	return slices.Contains(proseExtensions, strings.ToLower(path.Ext(name)))
}

// MaskFile is stricter with a file of settings than with code or prose.
func MaskFile(name, text string) string {
	if path.Ext(name) == ".json" {
		if parsed := JSON(name, text, new(fault.List)); parsed.Source != "" {
			return parsed.Source
		}
	}
	if slices.Contains(settingsExtensions, path.Ext(name)) || strings.HasPrefix(path.Base(name), ".") {
		return redact.Text(text, redact.Config)
	}
	return redact.Text(text, redact.Prose)
}

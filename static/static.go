// Package static holds the dashboard's style sheets, scripts and icon.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"maps"
	"path"
	"slices"
)

//go:embed css js favicon.svg
var embedded embed.FS

// Bundle holds the static files in the form in which they are served.
type Bundle struct {
	// Files holds each file by path. The style sheets are joined into site.css.
	Files map[string][]byte
	// Version is a hash of all the files. It is part of their URLs, so browsers can cache them forever.
	Version string
}

// Load reads the embedded files into a Bundle, and appends moreCSS to the style sheet.
func Load(moreCSS string) Bundle {
	files := map[string][]byte{}
	// Reading embedded files cannot fail.
	_ = fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, _ error) error {
		if data, _ := embedded.ReadFile(name); path.Ext(name) == ".css" {
			files["site.css"] = append(files["site.css"], data...)
		} else if !entry.IsDir() {
			files[name] = data
		}
		return nil
	})
	files["site.css"] = append(files["site.css"], moreCSS...)
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum.Write(files[name])
	}
	return Bundle{files, hex.EncodeToString(sum.Sum(nil)[:6])}
}

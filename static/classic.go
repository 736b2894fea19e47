package static

import "regexp"

var exportWord = regexp.MustCompile(`(?m)^export `)

// ClassicScript is the copy buttons, the diagrams and the search key as one
// plain script, since a browser loads no module from disk. Its modules import nothing.
func (b Bundle) ClassicScript() []byte {
	script := []byte("\"use strict\";\n")
	for _, part := range [][2]string{{"js/copy.js", "watchCopyButtons"}, {"js/diagram.js", "enhanceDiagrams"}, {"js/slash.js", "watchSlash"}} {
		script = append(script, "{\n"+string(exportWord.ReplaceAll(b.Files[part[0]], nil))+part[1]+"();\n}\n"...)
	}
	return script
}

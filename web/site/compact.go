package site

import "bytes"

// compactHTML returns a copy of a page in fewer bytes, from which a browser builds the same document.
//
// It relies on how templ and the sanitiser write HTML: every "<" and ">" belongs to a tag, every attribute stands in double quotes, and
// no page has an inline script or style.
func compactHTML(page []byte) []byte {
	out := make([]byte, 0, len(page))
	for len(page) > 0 {
		text, rest, hasTag := bytes.Cut(page, []byte("<"))
		out = appendWithPlainQuotes(out, text, true)
		if !hasTag {
			break
		}
		var tag []byte
		tag, page, _ = bytes.Cut(rest, []byte(">"))
		name, isEnd := bytes.CutPrefix(tag, []byte{'/'})
		switch string(name) {
		case "path", "use", "rect", "circle":
			if isEnd && len(text) == 0 && bytes.HasSuffix(out, []byte(`">`)) { // An empty shape closes itself.
				out = append(out[:len(out)-1], "/>"...)
				continue
			}
		case "li", "td", "th", "tr", "dt", "dd":
			if isEnd { // The next sibling or the end of the parent closes these.
				continue
			}
		}
		out = append(appendWithPlainQuotes(append(out, '<'), tag, false), '>')
	}
	return out
}

// appendWithPlainQuotes appends HTML with its apostrophes unescaped, and also its double quotes if it is text between tags.
func appendWithPlainQuotes(out, html []byte, isText bool) []byte {
	for {
		before, after, found := bytes.Cut(html, []byte("&#3"))
		out = append(out, before...)
		switch {
		case !found:
			return out
		case bytes.HasPrefix(after, []byte("9;")):
			out, html = append(out, '\''), after[2:]
		case bytes.HasPrefix(after, []byte("4;")) && isText:
			out, html = append(out, '"'), after[2:]
		default:
			out, html = append(out, "&#3"...), after
		}
	}
}

package vet

import (
	"fmt"
	"io"
	"strings"

	"github.com/skillatlas/skillatlas/index/display"
)

// Title says what the report is about.
func (r Report) Title() string {
	if r.Since != "" {
		return fmt.Sprintf("What is new in %s since %s", r.Name, r.Since)
	}
	return "What installing " + r.Name + " would do"
}

// Markdown writes the whole report, for a ticket or a pull request.
func Markdown(w io.Writer, r Report) error {
	var out strings.Builder
	prose := func(text string) string { return display.EscapeProse(display.Visible(text)) }
	fmt.Fprintf(&out, "# %s\n\n%s\n", prose(r.Title()), prose(strings.Join(append(r.Absent(), r.Cost()), " ")))
	for _, section := range append(r.Sections(), Section{"Names that it takes", r.Names}) {
		if len(section.Claims) > 0 {
			fmt.Fprintf(&out, "\n## %s\n\n", section.Heading)
		}
		for _, c := range section.Claims {
			message := prose(c.Message)
			if sentence, quote, found := strings.Cut(c.Message, ": "); found {
				message = prose(sentence) + ": " + display.EscapeCode(display.Visible(quote))
			}
			fmt.Fprintf(&out, "- %s %s\n", display.EscapeCode(display.Visible(c.Place())), message)
		}
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", &out, Caveat)
	return err
}

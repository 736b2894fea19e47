package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"github.com/skillatlas/skillatlas/index/display"
)

func printJSON(cmd *cobra.Command, value any) error {
	return writeJSON(cmd, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

// writeJSON sends JSON to standard output. A pipe gets it unchanged, and a terminal gets it with control characters escaped.
func writeJSON(cmd *cobra.Command, write func(io.Writer) error) error {
	if !isTerminal(cmd.OutOrStdout()) {
		return write(cmd.OutOrStdout())
	}
	var text strings.Builder
	if err := write(&text); err != nil {
		return err
	}
	_, err := io.WriteString(cmd.OutOrStdout(), escapeControlCharacters(text.String()))
	return err
}

// escapeControlCharacters replaces with \u escapes the control characters that JSON allows in a string but a terminal would act on.
func escapeControlCharacters(encoded string) string {
	var escaped strings.Builder
	for _, r := range encoded {
		// The white space between JSON's tokens stays. U+0085 is the only white space that is a control code above ASCII.
		if !display.IsControl(r) && r != '\u0085' {
			escaped.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return escaped.String()
}

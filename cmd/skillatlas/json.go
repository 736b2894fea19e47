package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

func printJSON(cmd *cobra.Command, value any) error {
	return writeJSON(cmd, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

// writeJSON sends JSON to standard output. A pipe gets it as it is written.
func writeJSON(cmd *cobra.Command, write func(io.Writer) error) error {
	if !isTerminal(cmd.OutOrStdout()) {
		return write(cmd.OutOrStdout())
	}
	var text strings.Builder
	if err := write(&text); err != nil {
		return err
	}
	_, err := io.WriteString(cmd.OutOrStdout(), escapeControls(text.String()))
	return err
}

// escapeControls escapes what JSON allows in a string and a terminal would act on.
func escapeControls(encoded string) string {
	var escaped strings.Builder
	for _, r := range encoded {
		if r > ' ' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

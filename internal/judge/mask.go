package judge

import "github.com/skillatlas/skillatlas/index/redact"

// MaskOutput masks the secrets in what a program printed.
func MaskOutput(text string) string { return redact.Text(text, redact.Command) }

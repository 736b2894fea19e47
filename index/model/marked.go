package model

// Marked is a text cut into stretches, some of them highlighted.
type Marked []Span

// Span is one stretch of a Marked text.
type Span struct {
	Text   string `json:"text"`
	Marked bool   `json:"marked,omitempty"`
}

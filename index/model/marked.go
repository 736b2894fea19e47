package model

// Marked is a text split into spans, some of which are highlighted.
type Marked []Span

// Span is one part of a Marked text.
type Span struct {
	Text   string `json:"text"`
	Marked bool   `json:"marked,omitempty"`
}

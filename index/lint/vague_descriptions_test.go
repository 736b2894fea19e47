package lint

import (
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestADescriptionIsVagueIfItAddsNothingToTheName(t *testing.T) {
	for description, want := range map[string]bool{
		"Helps with stuff.": true, "PDF tools": true, "Agent skill for pdf-tools": true, "TODO": true, "Your description goes here": true,
		"Merges PDFs.": false, "合并文档": false,
	} {
		if got := hasVagueDescription(&model.Item{Name: "pdf-tools", Description: description}); got != want {
			t.Errorf("%q: got %v", description, got)
		}
	}
}

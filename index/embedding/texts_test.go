package embedding

import (
	"slices"
	"testing"

	"github.com/skillatlas/skillatlas/index/model"
)

func TestWhatAnItemIsNotForStaysOutOfItsVector(t *testing.T) {
	const purpose = "Writes release notes. Use when a version ships."
	want := expected("notes: " + purpose)
	for _, boundary := range []string{
		"",
		" Not for blog posts; use blog-writer.",
		" Not for blog posts. Use blog-writer.",
		" Do NOT use for marketing (e.g. blog posts).",
		" For blog posts, see blog-writer.",
	} {
		item := &model.Item{Kind: model.Skill, Name: "notes", Description: purpose + boundary}
		embeddings := New(&recorder{})
		if err := embeddings.Sync(t.Context(), []*model.Item{item}); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(embeddings.Of(item)[Listing], want) || !slices.Equal(embeddings.VectorsFor(item)[Listing], want) {
			t.Errorf("with %q, the text is %q", boundary, Texts(item)[Listing])
		}
	}
}

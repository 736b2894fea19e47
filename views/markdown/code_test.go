package markdown

import (
	"testing"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// heldUp is a lexer that finds nothing on one of its passes, as when a pattern runs out of time.
type heldUp struct {
	chroma.Lexer
	pass, failing int
}

func (l *heldUp) Tokenise(options *chroma.TokeniseOptions, text string) (chroma.Iterator, error) {
	l.pass++
	if l.pass == l.failing {
		return chroma.Literator(chroma.Token{Type: chroma.Error, Value: text}), nil
	}
	return l.Lexer.Tokenise(options, text)
}

func TestAPassThatWasHeldUpDoesNotChangeTheColours(t *testing.T) {
	for failing := range 3 {
		got := highlightUntilStable(&heldUp{Lexer: lexers.Get("go"), failing: failing}, "return\n")
		if got != `<span class="hl-keyword">return</span>`+"\n" {
			t.Errorf("with pass %d held up, the code is %q", failing, got)
		}
	}
}

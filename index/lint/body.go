package lint

import (
	"hash/maphash"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
)

// bodyFacts holds what the lint rules derive from the text of an item's Markdown body alone. Each fact is computed on first use, and cached
// until the body changes.
type bodyFacts struct {
	links             func() []fileLink
	tokensIfLong      func() int
	unconfirmedAction func() bodyExcerpt
	unreadMemories    func() []bodyExcerpt
	forbiddenCommands func() []bodyExcerpt
	shellSample       func() bodyExcerpt
	scriptParameter   func() bodyExcerpt
	folderVariables   func() []bodyExcerpt
	toolSteps         func() []bodyExcerpt
}

// bodyExcerpt is a short quotation from an item's Markdown body, with its line number.
type bodyExcerpt struct {
	text string
	line int
}

func newBodyFacts(body string, firstLine int) *bodyFacts {
	return &bodyFacts{
		links:             sync.OnceValue(func() []fileLink { return findFileLinks(body, firstLine) }),
		unconfirmedAction: sync.OnceValue(func() bodyExcerpt { return firstUnconfirmedAction(body, firstLine) }),
		unreadMemories:    sync.OnceValue(func() []bodyExcerpt { return findWriteOnlyMemoryFiles(body, firstLine) }),
		forbiddenCommands: sync.OnceValue(func() []bodyExcerpt { return findForbiddenCommands(body, firstLine) }),
		shellSample:       sync.OnceValue(func() bodyExcerpt { return firstShellSample(body, firstLine) }),
		scriptParameter:   sync.OnceValue(func() bodyExcerpt { return firstScriptParameter(body, firstLine) }),
		folderVariables:   sync.OnceValue(func() []bodyExcerpt { return folderVariables(body, firstLine) }),
		toolSteps:         sync.OnceValue(func() []bodyExcerpt { return firstToolSteps(body, firstLine) }),
		tokensIfLong: sync.OnceValue(func() int {
			if strings.Count(body, "\n") <= advisedLines {
				return 0
			}
			return model.Tokens(body)
		}),
	}
}

var digestSeed = maphash.MakeSeed()

func bodyFactsByItem(table *cache.Memo, items []*model.Item) map[*model.Item]*bodyFacts {
	type key struct {
		digest    uint64
		firstLine int
	}
	facts := make([]*bodyFacts, len(items))
	parallel.Each(len(items), func(i int) {
		body, firstLine := items[i].Body, items[i].BodyLine
		if table == nil { // avoids hashing the body
			facts[i] = newBodyFacts(body, firstLine)
			return
		}
		facts[i] = cache.Memoize(table, key{maphash.String(digestSeed, body), firstLine}, func() *bodyFacts {
			return newBodyFacts(body, firstLine)
		})
	})
	byItem := make(map[*model.Item]*bodyFacts, len(items))
	for i, item := range items {
		byItem[item] = facts[i]
	}
	return byItem
}

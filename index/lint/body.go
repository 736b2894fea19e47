package lint

import (
	"hash/maphash"
	"strings"
	"sync"

	"github.com/skillatlas/skillatlas/index/cache"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/parallel"
)

// bodyFacts is what the rules learn from a body's text alone. Each fact is worked out on first use, and cached for as long
// as the body stays the same.
type bodyFacts struct {
	links             func() []fileLink
	tokensIfLong      func() int
	unconfirmedAction func() excerpt
	unreadMemories    func() []excerpt
	forbiddenCommands func() []excerpt
	shellSample       func() excerpt
	scriptParameter   func() excerpt
	folderVariables   func() []excerpt
	toolSteps         func() []excerpt
}

// excerpt is a few words of a body, with their line.
type excerpt struct {
	text string
	line int
}

func newBodyFacts(body string, firstLine int) *bodyFacts {
	return &bodyFacts{
		links:             sync.OnceValue(func() []fileLink { return fileLinks(body, firstLine) }),
		unconfirmedAction: sync.OnceValue(func() excerpt { return firstUnconfirmedAction(body, firstLine) }),
		unreadMemories:    sync.OnceValue(func() []excerpt { return unreadMemories(body, firstLine) }),
		forbiddenCommands: sync.OnceValue(func() []excerpt { return forbiddenCommands(body, firstLine) }),
		shellSample:       sync.OnceValue(func() excerpt { return firstShellSample(body, firstLine) }),
		scriptParameter:   sync.OnceValue(func() excerpt { return firstScriptParameter(body, firstLine) }),
		folderVariables:   sync.OnceValue(func() []excerpt { return folderVariables(body, firstLine) }),
		toolSteps:         sync.OnceValue(func() []excerpt { return firstToolSteps(body, firstLine) }),
		tokensIfLong: sync.OnceValue(func() int {
			if strings.Count(body, "\n") <= advisedLines {
				return 0
			}
			return model.Tokens(body)
		}),
	}
}

var digestSeed = maphash.MakeSeed()

func factsOfBodies(table *cache.Memo, items []*model.Item) map[*model.Item]*bodyFacts {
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

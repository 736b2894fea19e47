package text

import (
	"strings"
	"sync"
)

// stopWords are the function words of English.
var stopWords = setOf(strings.Fields(`
	a about after again all also am an and any are aren as at be because been before being
	between both but by can cannot could couldn did didn do does doesn doing don during each
	either else etc for from had has hasn have haven having he her here him his how i if in into
	is isn it its itself just ll may me might more most much must my myself no nor not of on
	once only onto or other our ours ourselves own per please s same shall she should shouldn
	so some such t than that the their them themselves then there these they this those through
	to too until upon us ve very via was wasn we were what when whenever where whether which
	while who whom whose why will with within without won would wouldn yet you your yours yourself`))

// requestFillers are words that people use in asking for something, but that do not say what they
// want. They are rare in extensions, so IDF alone would give them too much weight.
var requestFillers = sync.OnceValue(func() map[string]bool {
	return setOf(stemEachWord(`able anything everything get give go good got help keep kind know let like look
		lot make need new off one out over put really right see show someone something sort stuff take
		tell thing try up want way`))
})

// IsRequestFiller reports whether stem is that of a word such as "want" or "someone".
func IsRequestFiller(stem string) bool { return requestFillers()[stem] }

// generalVerbs are verbs that fit nearly any subject, so that they do not tell which one a query is about.
var generalVerbs = sync.OnceValue(func() map[string]bool { return setOf(stemEachWord("build create draft find generate run set write")) })

// IsGeneralVerb reports whether stem is that of a verb such as "create" or "run".
func IsGeneralVerb(stem string) bool { return generalVerbs()[stem] }

// DescriptionFillers returns the stems of the words that descriptions use whatever their subject. A small project has too few
// descriptions for IDF to discount them. Search does not use this list, since people do search for "agent" and "command".
func DescriptionFillers() []string {
	return stemEachWord(`
		use user ask request need want say mention trigger invoke activate
		skill agent subagent command claude assistant example commentary
		expert specialist specialize master proactively comprehensive modern advanced
		best practice include handle help provide
		使用 用户 用于 适用 技能 命令 触发 需要 专家 进行 提供 包括 支持`)
}

// VerbGroups returns groups of verb stems that mean the same kind of work in an item's name. The groups are wider than
// synonyms: "write" and "create" mean the same in a name, but a search for one should not find the other.
func VerbGroups() [][]string {
	return [][]string{
		stemEachWord("check verify validate audit review inspect"),
		stemEachWord("create generate write make draft scaffold"),
		stemEachWord("debug troubleshoot diagnose"),
		stemEachWord("find search locate"),
		stemEachWord("fix repair resolve"),
		stemEachWord("optimize tune"),
	}
}

func stemEachWord(words string) (all []string) {
	for _, word := range Words(words) {
		all = append(all, word.Stem)
	}
	return all
}

func setOf(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

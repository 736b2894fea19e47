package calls

import (
	"strings"
	"unicode/utf8"
)

// class is a set of the classes that a word belongs to.
type class uint32

const (
	launchVerb  class = 1 << iota // can hardly mean anything but a call
	useVerb                       // means a call with a name as its object
	readVerb                      // loads a file
	agentNoun                     // "agent"
	skillNoun                     // "skill", "command"
	determiner                    // opens a noun phrase
	connective                    // may stand before a verb without being its subject
	instrument                    // a preposition that gives work to what follows
	preposition                   // any other, or a word that opens a subordinate clause
	auxiliary                     // follows a subject
	negation
	omission    // leaves something out
	reversal    // turns a negation before it into a demand, or limits it
	condition   // opens a condition
	defining    // follows a term that is being defined
	callers     // heads those who call the item
	output      // heads what the item writes
	suggestion  // leaves the act to a person
	alternative // points away from this item
	example
	relatedness // heads a section about the item's surroundings
	onward      // heads what to do once this item is done
	step        // heads a part of the work
	routing     // heads a list of who does what

	kindNoun = agentNoun | skillNoun
	anyVerb  = launchVerb | useVerb | readVerb
)

// vocabulary lists the words of each class, separated by commas. Orders are recognised by their grammar, so the lists of
// verbs need not be complete. English matches whole words; Chinese and Japanese match anywhere.
var vocabulary = map[class]string{
	launchVerb: `invoke, spawn, launch, dispatch, delegate, call, trigger, activate, route,
		调用, 調用, 启动, 啟動, 派发, 分派, 委派, 委托, 呼び出, 起動, 委任, 委譲`,
	useVerb: `use, run, execute, apply, load, follow, ask, have, let, task, re-run, rerun, engage, leverage, employ,
		使用, 运行, 执行, 執行, 加载, 遵循, 交给, 让, 通过, 用, 実行, 使っ, 使い, 使う, 利用, 依頼`,
	readVerb:    `read, load, follow, execute, apply, 读取, 阅读, 加载, 遵循, 按照, 読, 従`,
	agentNoun:   `agent, agents, subagent, subagents, sub-agent, sub-agents, 智能体, 代理, エージェント`,
	skillNoun:   `skill, skills, sub-skill, command, commands, 技能, 命令, スキル, コマンド`,
	determiner:  `the, a, an, this, these, each, every, all, any, both, one, two, three, it, them, your, our, its`,
	connective:  `and, or, then, first, next, now, also, always, must, should, you, please, otherwise, else, just, still, so, only`,
	instrument:  `to, with, via, through, using, following`,
	preposition: `see, by, from, of, in, on, at, for, as, like, than, after, before, when, if, that, which, how, 参见, 参考, 详见, 参照, 由, 被`,
	auxiliary:   `is, are, was, were, be, has, will, would, can, may, does`,
	negation: `not, no, never, don't, dont, cannot, can't, doesn't, won't, shouldn't, mustn't, needn't, neither, nor, avoid, ❌,
		不要, 不得, 不应, 不能, 不用, 不需, 不必, 不可, 不再, 不会, 不调用, 不使用, 不启动, 不运行, 无需, 无须, 禁止, 严禁, 绝不, 避免, 勿, 别用, 别调, 别忘,
		未使用, 未调用, 未运行, ない, ません, せず, わず, さず`,
	omission:  `skip, omit, bypass, without, 跳过, 省略, スキップ`,
	reversal:  `forget, fail, hesitate, neglect, until, unless, before, except, only, 忘, 直到, 除非, 之前, なければ, なくては, ないと, まで, 限り`,
	condition: `if, when, whenever, once, where, 如果, 若, 如需, 場合, とき`,
	defining:  `means, defined as, refers to, stands for, 是指, 指的是, 定义为, とは`,
	callers:   `caller, callers, 调用方, 调用者, 呼び出し元`,
	output:    `output, template, 出力, 输出`,
	suggestion: `suggest, recommend, recommended, offer, consider, tell, remind, reminder, say, print, display, present,
		user to, user can, user should, user must, user may, users can, them to, optional, optionally, tip, manually, you may,
		you can, you want, could, 建议, 推荐, 提示, 告诉, 告知, 可以, 可使用, 提案, 推奨, 案内, できます`,
	alternative: `instead, rather, unlike, defer, 而非, 而不是, 改用, 代わりに`,
	example:     `example, examples, e.g, such as, 示例, 例如, 比如, 例：, 例:, 例えば, 使用例, 実行例`,
	relatedness: `related, see also, references, reference, resources, when to, when not, boundaries, scope,
		relationship, integration, collaboration, vs, troubleshooting,
		相关, 参考, 何时, 集成, 関連, 連携`,
	onward:  `next steps, next step, follow-up, 下一步, 后续, 次のステップ`,
	step:    `step, steps, phase, stage, workflow, process, instructions, pipeline, execution, 步骤, 阶段, 流程, ステップ, フェーズ, 手順`,
	routing: `routing, route, delegation, selection, mapping, orchestration, preloaded, required, 路由, 调度, 编排, ルーティング`,
}

// unspacedWord is an entry in a script that has no spaces between words.
type unspacedWord struct {
	text    string
	classes class
}

var englishWords, unspacedWords = func() (english map[string]class, unspaced map[rune][]unspacedWord) {
	english, unspaced = map[string]class{}, map[rune][]unspacedWord{}
	for classes, list := range vocabulary {
		for word := range strings.SplitSeq(list, ",") {
			word = strings.TrimSpace(word)
			if word[0] < utf8.RuneSelf {
				english[word] |= classes
			} else {
				first, _ := utf8.DecodeRuneInString(word)
				unspaced[first] = append(unspaced[first], unspacedWord{word, classes})
			}
		}
	}
	return english, unspaced
}()

// englishShapes holds the entries of englishWords, and phraseOpeners the first word of those that have two.
var englishShapes, phraseOpeners = func() (all, openers wordShapes) {
	for entry := range englishWords {
		all.add(entry)
		if first, _, isPhrase := strings.Cut(entry, " "); isPhrase {
			openers.add(first)
		}
	}
	return all, openers
}()

func (c class) has(some class) bool { return c&some != 0 }

// wordsOf cuts a text into English words in lower case, and runs of other scripts.
func wordsOf(text string) []string {
	text = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	words := make([]string, 0, len(text)/5+1)
	for at := 0; at < len(text); {
		start := at
		switch {
		case isWordByte(text[at]):
			for at < len(text) && (isWordByte(text[at]) || joinsWords(text[at]) && at+1 < len(text) && isWordByte(text[at+1])) {
				at++
			}
		case text[at] >= utf8.RuneSelf:
			for at < len(text) && text[at] >= utf8.RuneSelf {
				at++
			}
		default:
			at++
			continue
		}
		words = append(words, text[start:at])
	}
	return words
}

func joinsWords(b byte) bool { return b == '-' || b == '\'' || b == ':' || b == '.' }

func isUnspaced(word string) bool { return word != "" && word[0] >= utf8.RuneSelf }

func classOf(word string) (classes class) {
	if !isUnspaced(word) {
		if !englishShapes.mayHold(word) {
			return 0
		}
		return englishWords[word]
	}
	for at, first := range word {
		for _, entry := range unspacedWords[first] {
			// 用 is a part of many words, so it counts only by itself, or after a word such as "first".
			if strings.HasPrefix(word[at:], entry.text) && (entry.text != "用" || len(word) <= len("先用") && word[at:] == "用") {
				classes |= entry.classes
			}
		}
	}
	return classes
}

// classesOf unites the classes of some words, and of each two in a row.
func classesOf(words []string) (all class) {
	for i, word := range words {
		all |= classOf(word)
		if i > 0 && len(word) < len("longer!") && phraseOpeners.mayHold(words[i-1]) {
			all |= englishWords[words[i-1]+" "+word]
		}
	}
	return all
}

// inflectedVerb returns the classes of the verb that a word such as "invokes" or "running" comes from.
func inflectedVerb(word string) class {
	for _, ending := range []string{"s", "es", "ed", "d", "ing", "ning"} {
		if stem, found := strings.CutSuffix(word, ending); found {
			if classes := (englishWords[stem] | englishWords[stem+"e"]) & anyVerb; classes != 0 {
				return classes
			}
		}
	}
	return 0
}

package graph

import (
	"strings"
	"unicode/utf8"
)

// cue is a set of meanings that words around a name can carry.
type cue uint32

const (
	launches   cue = 1 << iota // a verb that can only mean a call
	runs                       // "run": a call, unless a person is to do it
	uses                       // a verb that means a call only with the name as its object
	hands                      // a verb that gives work to a recipient
	reads                      // a verb that loads a file
	refers                     // "see"
	agentNoun                  // "agent"
	skillNoun                  // "skill", "command"
	filler                     // may stand between a verb and its object
	negates                    // a prohibition
	offers                     // speaks to, or of, the user
	shows                      // introduces text to put on the screen
	copula                     // "is", "was"
	contrasts                  // names an alternative, a colleague or a caller
	samples                    // introduces an example
	aside                      // heads a section that holds no instructions
	onward                     // heads what to do once this item is done
	step                       // heads a part of the workflow
	routes                     // heads a list or table of who does what
	describes                  // makes the verb after it a description, not an order
	nouns      = agentNoun | skillNoun
	callingCue = launches | runs | uses
)

// wording lists the phrases of each cue, parted by commas. English matches
// whole words; Chinese and Japanese match anywhere.
var wording = map[cue]string{
	launches: `invoke, invokes, invoking, spawn, spawns, spawning, launch, launches, launching, dispatch, dispatches,
		dispatching, delegate, delegates, delegating, call, trigger, activate, chain with, chain to, kick off, spin up,
		调用, 調用, 启动, 啟動, 派发, 派遣, 分派, 派出, 委派, 委托, 激活, 唤起, 呼び出, 起動, 委任, 委譲, ディスパッチ`,
	runs: `run, rerun, re-run, execute, 运行, 执行, 執行, 実行`,
	uses: `use, using, via, apply, load, follow, ask, have, task, route, send, assign, engage, hand off, handoff to,
		start, deploy, calls, runs, uses, loads,
		leverage, utilize, employ, proceed with, continue with, pull in, bring in,
		使用, 用, 让, 引き渡, 交给, 先用, 再用, 请用, 采用, 通过, 加载, 遵循, 应用, 按照, 使っ, 使い, 使う, 利用, 適用, 従, ロード`,
	hands:     `hand, pass, send, give, assign, route, forward`,
	reads:     `read, load, follow, following, apply, execute, 读取, 阅读, 加载, 遵循, 按照, 読, 従`,
	refers:    `see, refer, 参见, 参考, 参阅, 详见, 请见, 参照`,
	agentNoun: `agent, agents, subagent, subagents, sub-agent, sub-agents, specialist, specialists, 智能体, 代理, エージェント`,
	skillNoun: `skill, skills, sub-skill, command, commands, slash, 技能, 命令, スキル, コマンド`,
	filler: `the, a, an, one, two, three, both, and, or, to, with, off, it, this, them, our, your, new, fresh, separate, single,
		parallel, in, tool, named, called, type, also, then, first, background, built-in, bundled, local, dedicated, via, task, of,
		you will, i will, we will, command will, skill will,
		一个, 一下, 和, 或, 与, 及, 给, 子, 工具, 可用的`,
	negates: `not, never, don't, dont, cannot, can't, shouldn't, won't, doesn't, avoid, without, forbidden, no need, skip, wrong, bad, ❌,
		不要, 不得, 不应, 不能, 不用, 不需, 无需, 禁止, 切勿, 请勿, 绝不, 避免, ないで, しない, ません, せず`,
	offers: `suggest, suggests, suggesting, suggested, recommend, recommends, recommended, offer, consider, tell, remind, inform, advise,
		user to, them to, user can, users can, user may, user should, user must, user runs, user invokes, user types,
		you can, you may, you could, can be, could,
		tip, reminder, later, manually,
		建议, 推荐, 提示用户, 告诉用户, 告知, 提醒, 可以, 可使用, 可用, 考虑, 提案, 推奨, お勧め, 検討, できます, ユーザーが, ユーザーに`,
	shows: `say, present this, present these, present in, print, display, show, output, respond, reply, message, option,
		options, 输出, 显示, 出力, 表示`,
	copula: `is, are, was, were, be, been, gets`,
	contrasts: `instead, rather than, unlike, similar to, reports to, works with, work with, coordinates with,
		coordinate with, collaborate, collaborates,
		called by, invoked by, spawned by, used by, triggered by, defer to, escalation, complements, pair, pairs, combine,
		而非, 而不是, 改用, 配合, 类似, 代わりに, ではなく`,
	samples: `example, examples, e.g, eg, sample, such as, good, 示例, 例如, 例子, 比如, 例：, 例:, 例えば, 使用例, 実行例`,
	aside: `related, see also, references, reference, resources, further reading, when to use, when not, not use, don't use,
		must not, not do, not for, out of scope, boundaries, anti-patterns, relationship, integration, integrations, integrates, works with,
		coordination, comparison, vs, differences, usage, output format, output template, changelog, troubleshooting,
		prerequisites, tips, when to run, when to activate,
		相关, 参考, 另见, 何时, 不适用, 适用场景, 前提条件, 前置条件, 集成, 用法, 输出格式, 関連, 統合, 連携, 使用方法, 使い方, 使用しない, 使用するタイミング, いつ`,
	onward: `next steps, next step, next phase, what's next, follow-up, follow-ups, 下一步, 后续, 次のステップ`,
	step: `step, steps, phase, stage, workflow, process, procedure, instructions, pipeline, execution, 步骤, 阶段, 流程,
		工作流, ステップ, フェーズ, 手順, ワークフロー`,
	routes:    `routing, route, delegate, delegation, dispatch, mapping, sequence, orchestration, selection, team, 路由, 委派, 调度, 编排, ルーティング`,
	describes: `after, before, when, whenever, by, from, that, which, who, they, will, would, can, may, how, user, users, 如何, 由, 被`,
}

// phrases maps each phrase to its cues. A phrase's beginnings are present too,
// so that matching knows when to read on.
var phrases = func() map[string]cue {
	table := map[string]cue{}
	for meaning, list := range wording {
		for phrase := range strings.SplitSeq(list, ",") {
			phrase = strings.TrimSpace(phrase)
			table[phrase] |= meaning
			for at, r := range phrase {
				if r == ' ' || at > 0 && phrase[0] >= utf8.RuneSelf {
					table[phrase[:at]] |= 0
				}
			}
		}
	}
	return table
}()

// term is a word or phrase with its cues.
type term struct {
	text string
	cues cue
	// apart is set where punctuation parts the term from the one before.
	apart bool
}

// termsOf cuts text into terms, taking the longest phrase at each place.
func termsOf(text string, terms []term) []term {
	text = strings.ToLower(text)
	if strings.Contains(text, "’") {
		text = strings.ReplaceAll(text, "’", "'")
	}
	apart := false
	for at := 0; at < len(text); {
		end := unitEnd(text, at)
		if text[at] < utf8.RuneSelf && !isWordByte(text[at]) {
			apart = apart || strings.IndexByte(",;:(", text[at]) >= 0
			at = end
			continue
		}
		found := term{text: text[at:end], apart: apart}
		for reach := end; ; {
			cues, ok := phrases[text[at:reach]]
			if cues != 0 {
				found.text, found.cues, end = text[at:reach], found.cues&^filler|cues, reach
				if text[at] >= utf8.RuneSelf {
					found.cues = cues
				}
			}
			if reach < len(text) && text[reach] == ' ' {
				reach++
			}
			if !ok || reach >= len(text) {
				break
			}
			reach = unitEnd(text, reach)
		}
		terms, at, apart = append(terms, found), end, false
	}
	return terms
}

// unitEnd returns the end of the English word, or other character, at at.
func unitEnd(text string, at int) int {
	if !isWordByte(text[at]) {
		_, size := utf8.DecodeRuneInString(text[at:])
		return at + size
	}
	for at++; at < len(text); at++ {
		inner := strings.IndexByte("-':.", text[at]) >= 0 && at+1 < len(text) && isWordByte(text[at+1])
		if !inner && !isWordByte(text[at]) {
			break
		}
	}
	return at
}

func cuesOf(text string) cue {
	var buffer [32]term
	return union(termsOf(text, buffer[:0]))
}

func union(terms []term) (all cue) {
	for _, t := range terms {
		all |= t.cues
	}
	return all
}

func (c cue) has(some cue) bool { return c&some != 0 }

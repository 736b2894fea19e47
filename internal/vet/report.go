// Package vet tells what installing a plugin, a marketplace or a skill would do. The result is a reading list for an approver, in which
// every claim has its line. Nothing is run, and nothing is ever called safe.
package vet

import (
	"fmt"
	"slices"

	"github.com/skillatlas/skillatlas/index/display"
)

// Caveat ends every report.
const Caveat = "This is a reading list, not a verdict. Nothing was run, the patterns that pick lines can miss, " +
	"and what its text asks of Claude was not judged."

// Report is what installing a candidate would do. Its paths start at the top of the candidate's repository.
type Report struct {
	Schema int    `json:"schema"`
	Name   string `json:"name"`
	// Since names the earlier version, if the lists hold only what is new since then.
	Since  string  `json:"since,omitempty"`
	Runs   []Claim `json:"runs"`
	Allows []Claim `json:"allows"`
	Needs  []Claim `json:"needs"`
	Rivals []Claim `json:"rivals"`
	Unread []Claim `json:"unread"`
	// Names lists the names that it takes.
	Names []Claim `json:"names"`
	// Tokens estimates what it adds to every conversation. TokensBefore is the same for the earlier version.
	Tokens       int `json:"tokens"`
	TokensBefore int `json:"tokensBefore,omitempty"`
	// ListingTokens is the part of Tokens that counts against the budget for the descriptions of skills and commands.
	ListingTokens int `json:"listingTokens"`
	// Budget is that of our project with the least room. It is nil if there is no such project.
	Budget *Budget `json:"budget,omitempty"`
	// Compared counts our skills, commands and agents that it was compared with.
	Compared int `json:"compared"`
}

// Budget is a project's room for descriptions in tokens, and how much of it is used without the candidate.
type Budget struct {
	Project string `json:"project"`
	Used    int    `json:"used"`
	Limit   int    `json:"limit"`
}

// Claim is one statement about a candidate, with the line that shows it.
type Claim struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Topic divides a list into sections. It is one of the topics below, or a Concern.
	Topic string `json:"topic"`
	// File is the script that the claim is about, if there is one.
	File string `json:"file,omitempty"`
	// Quote is the end of Message, if that is a line of code.
	Quote string `json:"-"`
	// content identifies what Message may leave out, so that a change to it counts as new.
	content string
}

// Place returns the claim's path and line.
func (c Claim) Place() string { return fmt.Sprintf("%s:%d", c.Path, c.Line) }

const (
	starts    = "starts"
	onRequest = "on-request"
	followed  = "file"
	shown     = "shown"
	allows    = "allows"
	needs     = "needs"
	rivals    = "rivals"
	takes     = "takes"
	hidden    = "hidden"
	unread    = "unread"
	names     = "names"
)

// Section is the claims of one topic under their heading.
type Section struct {
	Heading string
	Claims  []Claim
}

// Sections groups the claims, but for the names, in the order of reading. It leaves out the topics without a claim.
func (r Report) Sections() (sections []Section) {
	add := func(heading, topic string, claims []Claim) {
		if claims = slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool { return c.Topic != topic }); len(claims) > 0 {
			sections = append(sections, Section{heading, claims})
		}
	}
	add("Text that a reviewer cannot see", hidden, r.Unread)
	add("What it runs, and when", starts, r.Runs)
	add("Scripts that Claude may be told to run", onRequest, r.Runs)
	add("Files that those start", followed, r.Runs)
	for _, concern := range Concerns {
		add(concern.Heading(), string(concern), r.Runs)
	}
	add("Commands in its text that install or fetch", shown, r.Runs)
	add("What it is allowed", allows, r.Allows)
	add("What it needs", needs, r.Needs)
	add("What it rivals", rivals, r.Rivals)
	add("Tested requests that it might take (an estimate)", takes, r.Rivals)
	add("What was not read", unread, r.Unread)
	return sections
}

// Cost says in a sentence or two what the candidate adds to every conversation.
func (r Report) Cost() string {
	cost := "Its descriptions and instructions add about " + display.Counted(r.Tokens, "token") + " to every conversation"
	if r.Since != "" {
		cost += ", where they added " + display.Number(r.TokensBefore)
	}
	cost += ". What hooks and servers add is not counted."
	if b := r.Budget; b != nil && r.ListingTokens > 0 {
		cost += fmt.Sprintf(" The listing of %s would go from %s to %s tokens, %s its budget of %s.", b.Project, display.Number(b.Used),
			display.Number(b.Used+r.ListingTokens), display.Either(b.Used+r.ListingTokens > b.Limit, "over", "within"), display.Number(b.Limit))
	}
	return cost
}

// Absent says in sentences what was looked for and not found, or not looked for.
func (r Report) Absent() []string {
	if r.Compared == 0 {
		return append(r.NotFound(), "The sources hold no skill, command or agent to compare it with.")
	}
	return r.NotFound()
}

// NotFound says in sentences what was looked for and not found.
func (r Report) NotFound() (sentences []string) {
	fresh := display.Either(r.Since == "", "", " new")
	if len(r.Runs) == 0 {
		sentences = append(sentences, "No"+fresh+" hook, server, shell line or script was found.")
	}
	if len(r.Allows) == 0 {
		sentences = append(sentences, "No"+fresh+" pre-approved tool was found.")
	}
	if r.Compared > 0 && len(r.Rivals) == 0 {
		sentences = append(sentences, "No"+fresh+" rival was found among "+display.Counted(r.Compared, "item")+" of the sources.")
	}
	return sentences
}

// NewSince keeps the claims that the report on an earlier version does not make. A claim that has only moved within its file is not new.
func (r Report) NewSince(earlier Report, label string) Report {
	only := func(now, before []Claim) []Claim {
		known := map[Claim]bool{}
		for _, c := range before {
			c.Line = 0
			known[c] = true
		}
		return slices.DeleteFunc(slices.Clone(now), func(c Claim) bool { c.Line = 0; return known[c] })
	}
	r.Since, r.TokensBefore = label, earlier.Tokens
	r.Runs, r.Allows, r.Needs = only(r.Runs, earlier.Runs), only(r.Allows, earlier.Allows), only(r.Needs, earlier.Needs)
	r.Rivals, r.Unread, r.Names = only(r.Rivals, earlier.Rivals), only(r.Unread, earlier.Unread), only(r.Names, earlier.Names)
	for i, c := range r.Runs {
		if c.File != "" && slices.ContainsFunc(earlier.Runs, func(was Claim) bool { return was.File == c.File && was.Message == c.Message }) {
			r.Runs[i].Message += " The file has changed."
		}
	}
	return r
}

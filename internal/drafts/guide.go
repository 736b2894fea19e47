package drafts

import (
	"fmt"

	"github.com/skillatlas/skillatlas/index/model"
)

// Guide is the state of the questionnaire that picks a kind of extension.
type Guide struct {
	// Path holds the questions answered so far.
	Path []Step `json:"path"`
	// Next is the question to answer, until there is an Outcome.
	Next    *Step    `json:"next,omitempty"`
	Outcome *Outcome `json:"outcome,omitempty"`
}

// Step is one yes-or-no question of the questionnaire that picks a kind of extension.
type Step struct {
	Question string `json:"question"`
	Hint     string `json:"hint"`
	Yes      bool   `json:"yes"`
}

// Outcome is the questionnaire's result: the kind of extension to write, and starter files for that extension.
type Outcome struct {
	Kind  string `json:"kind"`
	Title string `json:"title"`
	Why   string `json:"why"`
	Files []File `json:"files"`
	// Warnings says what else is wrong with the name.
	Warnings []string `json:"warnings,omitempty"`
	// Taken lists a few existing items that already have the starter's name or one of its paths.
	Taken []model.Ref `json:"taken,omitempty"`

	// name is the name by which the new extension would be invoked.
	name string
}

// File is a starter file, with its path from the top of a repository.
type File struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// decisionNode is a part of the decision tree: either a question with a branch for each answer, or a leaf with a starter.
type decisionNode struct {
	question, hint string
	yes, no        *decisionNode
	starter        *starterTemplate
}

func newQuestionNode(question, hint string, yes, no *decisionNode) *decisionNode {
	return &decisionNode{question, hint, yes, no, nil}
}

func newStarterLeaf(s starterTemplate) *decisionNode { return &decisionNode{starter: &s} }

var questions = newQuestionNode("Must it happen every time, whatever the model thinks?",
	"Such as formatting after each edit, or refusing a command.",
	newStarterLeaf(hook),
	newQuestionNode("Is it a short convention that applies to every task?", "Such as a naming scheme, or the command that runs the tests.",
		newQuestionNode("Does it concern only some files?", "Such as everything under src/api.", newStarterLeaf(rule),
			newStarterLeaf(instructions)),
		newQuestionNode("Should only a person start it?", "Such as a deploy, or anything else with consequences.",
			newStarterLeaf(command),
			newQuestionNode("Will an agent preload it?", "Know-how that an agent needs from its first turn.",
				newStarterLeaf(preloadedSkill),
				newQuestionNode("Is it light, with a single purpose?", "A procedure or a reference that fits on a page or two.",
					newQuestionNode("Should its work stay out of the conversation?",
						"It reads or prints a lot, and only the result matters.", newStarterLeaf(forkedSkill), newStarterLeaf(skill)),
					newQuestionNode("Does it take many steps, over many files?", "A long task that can be done alone.",
						newQuestionNode("Must it remember between conversations?",
							"Such as what it has learnt of the codebase.", newStarterLeaf(rememberingAgent), newStarterLeaf(agent)),
						newStarterLeaf(skill)))))))

var sharing = Step{Question: "Do other repositories need it?", Hint: "Package it only once it is stable."}

// Walk follows the questionnaire's decision tree. answers holds a "y" or an "n" for each question. name and description are inserted into
// the starter files, and may be empty.
func Walk(answers, name, description string) (Guide, error) {
	guide, at, asPlugin := Guide{Path: []Step{}}, questions, false
	done := false
	for _, answer := range answers {
		if answer != 'y' && answer != 'n' || done {
			return guide, fmt.Errorf("answers must be one y or n for each question asked")
		}
		step := at.asGuideStep()
		step.Yes = answer == 'y'
		guide.Path = append(guide.Path, step)
		switch {
		case at.starter != nil:
			asPlugin, done = step.Yes, true
		case step.Yes:
			at = at.yes
		default:
			at = at.no
		}
		done = done || at.starter != nil && !at.starter.fitsPlugin
	}
	if done {
		guide.Outcome = at.starter.renderStarterFiles(name, description, asPlugin)
	} else {
		guide.Next = new(at.asGuideStep())
	}
	return guide, nil
}

func (n *decisionNode) asGuideStep() Step {
	if n.starter != nil {
		return sharing
	}
	return Step{Question: n.question, Hint: n.hint}
}

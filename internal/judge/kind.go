// Package judge picks the questions that wording cannot settle, puts them to a large language model, and reads its verdicts.
package judge

import (
	"fmt"
	"strings"

	"github.com/skillatlas/skillatlas/index"
	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/question"
	"github.com/skillatlas/skillatlas/index/verdicts"
)

// Kind is one kind of question. All kinds share the routes to a judge, the batches and the file of verdicts.
type Kind struct {
	// Name is the value of --ask, and Noun is what one question is called.
	Name, Noun string
	// Settles completes the sentence "Settle ...".
	Settles string
	// Notable is the verdict that the summary of a run counts. A kind without one has Afterwards.
	Notable model.Ruling
	// Afterwards tells the user what the answers mean and where to read them.
	Afterwards string
	// ByMeaning is true if an embedding model helps to pick the questions.
	ByMeaning bool
	// Pending lists the questions that await a verdict, the most useful first. They hold nothing private.
	Pending func(*index.Snapshot) ([]Question, error)

	instructions string
	// keyField is the field of an answer that holds its question's key.
	keyField string
	// fill puts questions into the kind's own list of a request.
	fill func(*Request, []Question)
}

// Question is one thing that a judge is asked.
type Question struct {
	Key string
	// about names the question in a message.
	about string
	// shown is what the kind's fill puts into a request.
	shown any
	// entry makes a judge's answer into the entry to store, or says what is wrong with it.
	entry func(answer *answerFields, by string) (verdicts.Entry, error)
}

// Kinds lists every kind of question. The first is the default.
func Kinds() []*Kind { return []*Kind{Pairs, Calls, Tests} }

// KindNames lists the names of the kinds, for a help text or an error.
func KindNames() string {
	var names []string
	for _, kind := range Kinds() {
		names = append(names, kind.Name)
	}
	return strings.Join(names, ", ")
}

// KindNamed returns the kind with a name.
func KindNamed(name string) (*Kind, error) {
	for _, kind := range Kinds() {
		if kind.Name == name {
			return kind, nil
		}
	}
	return nil, question.Invalid("a judge cannot be asked about %q; choose one of %s", name, KindNames())
}

func (q Question) String() string { return fmt.Sprintf("%s (%s)", q.about, q.Key) }

// shownAs lists what some questions show. It is never nil, so that an empty list is still written.
func shownAs[T any](questions []Question) []T {
	shown := make([]T, len(questions))
	for i, q := range questions {
		shown[i] = q.shown.(T)
	}
	return shown
}

package judge

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skillatlas/skillatlas/index/model"
	"github.com/skillatlas/skillatlas/index/redact"
)

// maxAnswerBytes bounds a file of answers, and what a program prints.
const maxAnswerBytes = 16 << 20

var errTooLong = fmt.Errorf("the answer is longer than the limit of %d MiB", maxAnswerBytes>>20)

// Read extracts the entries of an answer. The JSON may be in a code fence, among sentences, or inside a client's result
// object. The entries are not validated: Match does that.
func Read(answer io.Reader) ([]any, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(answer, unicode.BOMOverride(transform.Nop)), maxAnswerBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxAnswerBytes:
		return nil, errTooLong
	}
	return entriesIn(string(data))
}

func entriesIn(text string) (entries []any, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the answer is empty")
	}
	values, broken := valuesIn(text)
	listed := false
	for _, value := range values {
		found, err := entriesOf(value)
		if err != nil {
			return nil, err
		}
		entries, listed = append(entries, found...), listed || found != nil
	}
	switch {
	case broken != nil:
		return nil, broken
	case !listed:
		return nil, fmt.Errorf("the answer holds no JSON list of verdicts; it begins %s", excerpt(text))
	}
	return entries, nil
}

// valuesIn decodes the lists and objects in a text, in one pass. Brackets in a
// sentence are passed over, but JSON that breaks after a pair's key is an error.
func valuesIn(text string) (values []any, broken error) {
	for {
		start := strings.IndexAny(text, "[{")
		if start < 0 {
			return values, nil
		}
		text = text[start:]
		var value any
		decoder := json.NewDecoder(strings.NewReader(text))
		err := decoder.Decode(&value)
		if err == nil {
			values, text = append(values, value), text[decoder.InputOffset():]
			continue
		}
		end, cause := len(text), "it is cut off"
		if syntax, is := errors.AsType[*json.SyntaxError](err); is {
			end, cause = max(1, int(syntax.Offset)-1), syntax.Error()
		}
		if strings.Contains(text[:end], `"pair"`) {
			return values, fmt.Errorf("the answer is not valid JSON: %s", cause)
		}
		text = text[end:]
	}
}

// entriesOf returns nil for a value that is no answer.
func entriesOf(value any) ([]any, error) {
	switch value := value.(type) {
	case []any:
		if len(value) == 0 || slices.ContainsFunc(value, isEntry) {
			return value, nil
		}
		// In verbose mode a client prints a list of all its messages, with the result last.
		if last, is := value[len(value)-1].(map[string]any); is {
			return entriesOf(last)
		}
	case map[string]any:
		result, hasResult := value["result"].(string)
		switch {
		case isEntry(value):
			return []any{value}, nil
		case value["is_error"] == true || value["type"] == "result" && !hasResult:
			return nil, failureIn(value)
		case hasResult:
			entries, err := entriesIn(result)
			return append([]any{}, entries...), err
		}
		// A model that may only output JSON objects puts its list under a key.
		for _, key := range []string{"verdicts", "answers", "pairs"} {
			if list, is := value[key].([]any); is && value["instructions"] == nil {
				return entriesOf(list)
			}
		}
	}
	return nil, nil
}

func isEntry(value any) bool {
	object, _ := value.(map[string]any)
	return object["pair"] != nil || object["verdict"] != nil
}

// clientError is a failure that a client reports in its result object.
type clientError string

// failureIn joins what a failed result object says: its errors and its text, or else the kind of failure.
func failureIn(object map[string]any) clientError {
	var said []string
	listed, _ := object["errors"].([]any)
	for _, part := range append(listed, object["result"]) {
		if part != nil && part != "" {
			said = append(said, fmt.Sprint(part))
		}
	}
	subtype, _ := object["subtype"].(string)
	return clientError(cmp.Or(strings.Join(said, "; "), subtype, "an error"))
}

func (e clientError) Error() string { return "the client reports " + excerpt(string(e)) }

const excerptChars = 300

var pairKey = regexp.MustCompile(`^[0-9a-f]{12}$`)

// excerpt quotes the start of what a judge said. It masks first, since a secret that is cut in two is no longer recognised.
func excerpt(text string) string {
	if pairKey.MatchString(text) { // A pair's key looks random, but is not a secret.
		return strconv.Quote(text)
	}
	return fmt.Sprintf("%q", model.Shorten(strings.TrimSpace(maskOutput(text)), excerptChars))
}

// tailExcerpt quotes the end of a program's output, which usually gives the cause of a failure.
func tailExcerpt(text string) string {
	text = maskOutput(text)
	return fmt.Sprintf("%q", strings.ToValidUTF8(text[max(0, len(text)-excerptChars):], ""))
}

// maskOutput masks the secrets in what a program printed.
func maskOutput(text string) string { return redact.Text(text, redact.Command) }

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
	return extractVerdictEntries(string(data))
}

func extractVerdictEntries(text string) (entries []any, err error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the answer is empty")
	}
	values, broken := decodeEmbeddedJSON(text)
	listed := false
	for _, value := range values {
		found, err := verdictEntriesOfJSON(value)
		if err != nil {
			return nil, err
		}
		entries, listed = append(entries, found...), listed || found != nil
	}
	switch {
	case broken != nil:
		return nil, broken
	case !listed:
		return nil, fmt.Errorf("the answer holds no JSON list of verdicts; it begins %s", quoteStartOfOutput(text))
	}
	return entries, nil
}

// decodeEmbeddedJSON decodes the JSON arrays and objects that are embedded in a text. Brackets in ordinary prose are skipped, but JSON that
// becomes invalid after a question's key is an error.
func decodeEmbeddedJSON(text string) (values []any, broken error) {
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
		if slices.ContainsFunc(Kinds(), func(k *Kind) bool { return strings.Contains(text[:end], strconv.Quote(k.keyField)) }) {
			return values, fmt.Errorf("the answer is not valid JSON: %s", cause)
		}
		text = text[end:]
	}
}

// verdictEntriesOfJSON returns the verdict entries in a decoded JSON value, or nil if the value contains no verdicts.
func verdictEntriesOfJSON(value any) ([]any, error) {
	switch value := value.(type) {
	case []any:
		if len(value) == 0 || slices.ContainsFunc(value, isVerdictEntry) {
			return value, nil
		}
		// In verbose mode, the judging program prints a list of all its messages, and the last message holds the result.
		if last, is := value[len(value)-1].(map[string]any); is {
			return verdictEntriesOfJSON(last)
		}
	case map[string]any:
		result, hasResult := value["result"].(string)
		switch {
		case isVerdictEntry(value):
			return []any{value}, nil
		case value["is_error"] == true || value["type"] == "result" && !hasResult:
			return nil, failureIn(value)
		case hasResult:
			entries, err := extractVerdictEntries(result)
			return append([]any{}, entries...), err
		}
		// A model that may only output JSON objects puts its list under a key.
		keys := []string{"verdicts", "answers", "routes", "requests"}
		for _, kind := range Kinds() {
			keys = append(keys, kind.Name)
		}
		for _, key := range keys {
			if list, is := value[key].([]any); is && value["instructions"] == nil {
				return verdictEntriesOfJSON(list)
			}
		}
	}
	return nil, nil
}

func isVerdictEntry(value any) bool {
	object, _ := value.(map[string]any)
	return object["verdict"] != nil || slices.ContainsFunc(Kinds(), func(k *Kind) bool { return object[k.keyField] != nil })
}

// clientError is an error message that the judging program reported in its JSON result.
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

func (e clientError) Error() string { return "the client reports " + quoteStartOfOutput(string(e)) }

const excerptChars = 300

var questionKey = regexp.MustCompile(`^[0-9a-f]{12}$`)

// quoteStartOfOutput quotes the start of the judging program's output. Secrets are masked before the text is truncated, since a truncated
// secret would not be recognised.
func quoteStartOfOutput(text string) string {
	if questionKey.MatchString(text) { // A question's key looks random, but is not a secret.
		return strconv.Quote(text)
	}
	return fmt.Sprintf("%q", model.Shorten(strings.TrimSpace(maskSecretsInOutput(text)), excerptChars))
}

// quoteEndOfOutput quotes the end of a program's output, which usually gives the cause of a failure.
func quoteEndOfOutput(text string) string {
	text = maskSecretsInOutput(text)
	return fmt.Sprintf("%q", strings.ToValidUTF8(text[max(0, len(text)-excerptChars):], ""))
}

// maskSecretsInOutput masks the secrets in what a program printed.
func maskSecretsInOutput(text string) string { return redact.Text(text, redact.Command) }

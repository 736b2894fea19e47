package usage

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/skillatlas/skillatlas/index/model"
)

type csvRow struct {
	line  int
	cells []string
}

func (r csvRow) cellAt(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// looksLikeDataRow reports whether a row looks like data: it has both a number and some other text, which no title or header has.
func (r csvRow) looksLikeDataRow() bool {
	return slices.ContainsFunc(r.cells, number.MatchString) &&
		slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && !number.MatchString(cell) })
}

// csvTable holds the header row of a CSV file, if there is one, and the data rows.
type csvTable struct {
	separator rune
	header    csvRow
	rows      []csvRow
}

func readCSV(text io.Reader) (*Records, error) {
	data, err := io.ReadAll(text)
	if err != nil {
		return nil, err
	}
	t := parseWithBestSeparator(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)))
	if len(t.rows) == 0 {
		return nil, errors.New(`no line has a name and a count in plain digits, such as "deploy,12"`)
	}
	at, err := t.detectColumns()
	if err != nil {
		return nil, err
	}
	records, order := newRecords(), t.detectDayMonthOrder(at.date)
	records.Format = CSV
	for _, r := range t.rows {
		name := r.cellAt(at.name)
		if name == "" || sumRow.MatchString(name) || slices.Equal(r.cells, t.header.cells) {
			continue
		}
		// A bad row is an error, because skipping it would make its item look unused.
		if t.header.cells != nil && len(r.cells) > len(t.header.cells) && r.cells[len(r.cells)-1] != "" {
			return nil, fmt.Errorf("line %d: it has more cells than the header. Quote a cell that holds %q", r.line, t.separator)
		}
		count, err := parseCount(r.cellAt(at.count), t.separator)
		if err != nil {
			return nil, fmt.Errorf("line %d, column %d: %w", r.line, at.count+1, err)
		}
		moment, err := parseDate(r.cellAt(at.date), order)
		if err != nil {
			return nil, fmt.Errorf("line %d, column %d: %w", r.line, at.date+1, err)
		}
		tally := Tally{Count: count}
		day := records.extendPeriodTo(moment)
		if count > 0 {
			tally.Last = day
		}
		records.addUses(parseItemKind(r.cellAt(at.kind)), name, tally)
	}
	if len(records.Tallies) == 0 {
		return nil, fmt.Errorf("column %d holds no name", at.name+1)
	}
	return records, nil
}

// isCellPadding reports whether a character is one that pasting leaves around a cell, such as a space, a quote or Markdown emphasis.
func isCellPadding(c rune) bool {
	return unicode.IsSpace(c) || unicode.Is(unicode.Cf, c) || strings.ContainsRune("'`*", c)
}

// badCount matches a malformed count, such as "~12" or "n/a", so that a first row that holds one is not mistaken for a header.
var badCount = regexp.MustCompile(`(?i)^([~<>]?\d+[^-/. \d]*|n/?a|nan|null|#.*)$`)

var sumRow = regexp.MustCompile(`^(Grand [Tt]otal|Totals?|TOTAL|Sum):?$`)

// parseWithBestSeparator parses the text with each possible separator, and keeps the result in which the most rows have a count.
func parseWithBestSeparator(text string) (best csvTable) {
	most := 0
	for _, separator := range "\t;,| " {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.Comment, reader.FieldsPerRecord, reader.LazyQuotes = separator, '#', -1, true
		reader.TrimLeadingSpace = separator != '\t'
		t, counting := csvTable{separator: separator}, 0
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			r := csvRow{cells: cells}
			r.line, _ = reader.FieldPos(0)
			for i, cell := range cells {
				cells[i] = strings.TrimFunc(cell, isCellPadding)
			}
			if r.looksLikeDataRow() {
				counting++
			}
			switch isHeader := len(r.columnsWithTitle(nameTitle)) > 0 && len(r.columnsWithTitle(countTitle)) > 0; {
			case strings.Trim(strings.Join(cells, ""), "-:") == "":
			case isHeader && !r.looksLikeDataRow() && t.header.columnsWithTitle(countTitle) == nil:
				t.header, t.rows = r, nil
			case r.looksLikeDataRow() || len(t.rows) > 0 || t.header.columnsWithTitle(countTitle) != nil || badCount.MatchString(r.cellAt(1)):
				t.rows = append(t.rows, r)
			case len(cells) > 1 && cells[1] != "" && t.header.cells == nil:
				t.header = r
			}
		}
		if counting > most && (separator != ' ' || most == 0) {
			best, most = t, counting
		}
	}
	return best
}

var (
	nameTitle  = regexp.MustCompile(`(?i)^(name|(skill|agent|subagent|command|item|extension)s?([ ._-]?name)?|(sub)?agent_type)$`)
	countTitle = regexp.MustCompile(`(?i)^((total|use|usage)[ _-]?)?(counts?|count\(.*\)|uses|usage|` +
		`invocations|activations|calls|runs|times|total|value)$`)
	dateTitle = regexp.MustCompile(`(?i)^(last([ _-]?(used?|seen|run))?([ _-]?(at|on|date))?|date|day|time|timestamp)$`)
	kindTitle = regexp.MustCompile(`(?i)^(kind|type)$`)
)

func (r csvRow) columnsWithTitle(title *regexp.Regexp) (columns []int) {
	for i, cell := range r.cells {
		if title.MatchString(cell) {
			columns = append(columns, i)
		}
	}
	return columns
}

// columnIndexes holds the index of each known column of a CSV file, or -1 for a column that is missing.
type columnIndexes struct{ name, count, date, kind int }

// detectColumns finds the name, count, date and kind columns by their titles in the header or, failing that, by what their cells look like.
func (t csvTable) detectColumns() (at columnIndexes, err error) {
	var taken []int
	for _, want := range []struct {
		column   *int
		title    string
		titles   *regexp.Regexp
		fits     func(string) bool
		required bool
	}{
		{&at.kind, "kind", kindTitle, func(cell string) bool { return parseItemKind(cell) != "" }, false},
		{&at.date, "last_used", dateTitle, looksLikeDate, false},
		{&at.count, "count", countTitle, number.MatchString, true},
		{&at.name, "name", nameTitle, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }, true},
	} {
		found := t.header.columnsWithTitle(want.titles)
		if found == nil {
			found = slices.DeleteFunc(t.columnsMostlyMatching(want.fits), func(i int) bool { return slices.Contains(taken, i) })
		}
		*want.column = -1
		switch {
		case len(found) == 1:
			*want.column, taken = found[0], append(taken, found[0])
		case len(found) > 1:
			return at, fmt.Errorf("columns %d and %d could both be the %s. In a header line, call one of them, and only one, %q",
				found[0]+1, found[1]+1, want.title, want.title)
		case want.required:
			return at, fmt.Errorf(`no column holds the %s. Start with the header "name,count,last_used"`, want.title)
		}
	}
	return at, nil
}

// columnsMostlyMatching lists the columns in which at least half of the filled cells pass a test.
func (t csvTable) columnsMostlyMatching(fits func(string) bool) (columns []int) {
	var filled, fitting []int
	for _, r := range t.rows {
		for i, cell := range r.cells {
			if i == len(filled) {
				filled, fitting = append(filled, 0), append(fitting, 0)
			}
			if cell != "" {
				filled[i]++
			}
			if fits(cell) {
				fitting[i]++
			}
		}
	}
	for i := range filled {
		if fitting[i] > 0 && 2*fitting[i] >= filled[i] {
			columns = append(columns, i)
		}
	}
	return columns
}

func parseItemKind(cell string) model.Kind {
	switch strings.ToLower(cell) {
	case "agent", "subagent":
		return model.Agent
	case "skill", "command":
		return model.Skill
	}
	return ""
}

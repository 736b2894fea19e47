package usage

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const thousands = `[,.'’ \x{a0}\x{202f}]`

var (
	number     = regexp.MustCompile(`^[-+]?\d+(` + thousands + `\d{3})*([.,]\d+)?$`)
	wholeCount = regexp.MustCompile(`^\+?(\d{1,12}|[1-9]\d{0,2}(?:` + thousands + `\d{3}){1,3})(?:[.,]00?)?$`)
	threeZeros = regexp.MustCompile(`^\d{1,3}([.,])000$`)
	notDigit   = regexp.MustCompile(`\D`)
)

func parseCount(cell string, separator rune) (int, error) {
	// "1.000" may mean one or a thousand. So may "1,000", unless commas separate the cells.
	if match := threeZeros.FindStringSubmatch(cell); match != nil && (match[1] == "." || separator != ',') {
		return 0, fmt.Errorf("%s may have decimals or thousands. Save counts as plain digits", cell)
	}
	match := wholeCount.FindStringSubmatch(cell)
	if match == nil {
		return 0, errors.New("the count must be a whole number, 0 or more")
	}
	return strconv.Atoi(notDigit.ReplaceAllString(match[1], ""))
}

var (
	yearFirst = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ,].*)?$`)
	yearLast  = regexp.MustCompile(`^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)(?:[ ,].*)?$`)
	epoch     = regexp.MustCompile(`^(1\d{9})(\d{3})?$`)
	noDate    = regexp.MustCompile(`(?i)^(|-|–|—|never|none|null|n/?a)$`)

	layouts = []string{time.RFC3339, "20060102", "Jan 2, 2006", "January 2, 2006", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06"}
)

// dayMonthOrder records whether the dates of a column prove that, in a date such as 01/02/2026, the day or the month comes first.
type dayMonthOrder struct{ dayFirst, monthFirst bool }

func (t csvTable) detectDayMonthOrder(column int) (order dayMonthOrder) {
	for _, r := range t.rows {
		if match := yearLast.FindStringSubmatch(r.cellAt(column)); match != nil {
			first, _ := strconv.Atoi(match[1])
			second, _ := strconv.Atoi(match[3])
			order.dayFirst = order.dayFirst || first > 12 || match[2] == "."
			order.monthFirst = order.monthFirst || second > 12
		}
	}
	return order
}

func looksLikeDate(cell string) bool {
	moment, _ := parseDate(cell, dayMonthOrder{dayFirst: true})
	return yearLast.MatchString(cell) || moment.Year() >= 2020 && moment.Year() < 2100
}

func parseDate(cell string, order dayMonthOrder) (time.Time, error) {
	if noDate.MatchString(cell) {
		return time.Time{}, nil
	}
	if match := epoch.FindStringSubmatch(cell); match != nil {
		seconds, err := strconv.ParseInt(match[1], 10, 64)
		return time.Unix(seconds, 0), err
	}
	for _, layout := range layouts {
		if moment, err := time.Parse(layout, cell); err == nil {
			return moment, nil
		}
	}
	var year, month, day string
	if match := yearFirst.FindStringSubmatch(cell); match != nil {
		year, month, day = match[1], match[2], match[3]
	} else if match := yearLast.FindStringSubmatch(cell); match != nil {
		year, month, day = "20"[:4-len(match[4])]+match[4], match[1], match[3]
		if order.dayFirst == order.monthFirst && strings.TrimLeft(month, "0") != strings.TrimLeft(day, "0") {
			return time.Time{}, fmt.Errorf("in %s the day may come first, or the month. Write dates as 2026-01-31",
				strings.Join([]string{month, day, match[4]}, match[2]))
		}
		if order.dayFirst {
			month, day = day, month
		}
	}
	moment, err := time.Parse("2006-1-2", year+"-"+month+"-"+day)
	if err != nil {
		return moment, errors.New("it is not a date. Write dates as 2026-01-31")
	}
	return moment, nil
}

package cache

import (
	"strings"
	"testing"
)

func TestOnlyWhatTheLastReadingUsedIsKept(t *testing.T) {
	table, computed := new(Memo), ""
	for _, reading := range []string{"a b a", "b c", "a c"} {
		for key := range strings.FieldsSeq(reading) {
			if got := Memoize(table, key, func() string { computed += key; return key + "!" }); got != key+"!" {
				t.Errorf("%s gave %s", key, got)
			}
		}
		table.Sweep()
	}
	if computed != "abca" {
		t.Errorf("computed %s", computed)
	}
}

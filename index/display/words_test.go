package display

import "testing"

func TestSentenceNeverChangesANameOrAPath(t *testing.T) {
	for message, want := range map[string]string{
		"图片.png is not text":       "图片.png is not text.",
		"élan.md is too large.":    "élan.md is too large.",
		"scripts/run.sh is binary": "scripts/run.sh is binary.",
		"deploy cannot be read":    "deploy cannot be read.",
		"the-skill is missing":     "the-skill is missing.",
		"the draft is empty":       "The draft is empty.",
		"no item has this id.":     "No item has this id.",
	} {
		if got := Sentence(message); got != want {
			t.Errorf("Sentence(%q) = %q, want %q", message, got, want)
		}
	}
}

func TestCapitalChangesAWholeCharacter(t *testing.T) {
	for text, want := range map[string]string{"": "", "图片": "图片", "écran": "Écran", "skills": "Skills", "\xffa": "\xffa"} {
		if got := Capital(text); got != want {
			t.Errorf("Capital(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCountedSpellsThePlural(t *testing.T) {
	for want, got := range map[string]string{
		"1 copy": Counted(1, "copy"), "0 copies": Counted(0, "copy"), "2 days": Counted(2, "day"), "1,200 skills": Counted(1200, "skill"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPrintableKeepsOneLineAndNoControlCharacter(t *testing.T) {
	if got, want := Printable("a\r\n\x1b[2J\u009b\u202e\uffff发"), "a  \uFFFD[2J\uFFFD\uFFFD\uFFFD发"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

package lint

import "testing"

func TestSampleRuns(t *testing.T) {
	expectRule(t, "sample-runs", map[string]bool{
		skillSaying("Write ´´ !´date´ ´´ to get the day."):     true,
		skillSaying("The syntax is !´command´."):               true,
		skillSaying("Negate with ´if !´ or ´not´."):            true,
		skillSaying("Avoid ´try!´ and ´as!´."):                 false,
		skillSaying("On ´main´: !´git log´ and !´git status´"): false,
		skillSaying("´´´diff\n!´git diff´\n´´´"):               false,
	})
}

func TestArgumentInScript(t *testing.T) {
	taking := func(script string) string { return skillSaying("Take $ARGUMENTS.\n" + script) }
	expectRule(t, "argument-in-script", map[string]bool{
		taking(`awk -F':' '$3 > 9'`):              true,
		taking(`greet() { local name="$1"; }`):    true,
		taking(`awk '{print $NF}' $1`):            false,
		taking(`awk -v name="$1" '{print name}'`): false,
		skillSaying(`awk '{print $1}'`):           false,
	})
}

func TestUnfilledVariable(t *testing.T) {
	expectRule(t, "unfilled-variable", map[string]bool{
		skillSaying("Run $CLAUDE_PLUGIN_ROOT/a.sh"):                                              true,
		kitPlugin + examplePluginCommand("", "Run ${CLAUDE_PLUGIN_DIR}/a.sh"):                    true,
		kitPlugin + examplePluginCommand("", "Run ${CLAUDE_PLUGIN_ROOT}/a.sh"):                   false,
		skillSaying("CLAUDE_SKILLS_DIR=x; ls $CLAUDE_SKILLS_DIR/a"):                              false,
		skillSaying("ls ${CLAUDE_SKILLS_DIR:-x}/a"):                                              false,
		skillSaying("ls $CLAUDE_SKILLS_DIR/a") + settings(`{"env": {"CLAUDE_SKILLS_DIR": "x"}}`): false,
	})
}

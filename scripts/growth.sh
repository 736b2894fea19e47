#!/usr/bin/env bash
# Prints the processor time of each command on generated repositories, in seconds, to show what grows faster than its input.
# Usage: scripts/growth.sh PATH/TO/skillatlas [ITEMS...]. The usual size is 200 items, and the default is that and ten times as many.
set -euo pipefail

binary=$(realpath "${1:?give the skillatlas binary}")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export HOME=$work XDG_CACHE_HOME=$work/cache XDG_CONFIG_HOME=$work/config GIT_CONFIG_NOSYSTEM=1 TIMEFORMAT='%U %S'

commit() { git add -A && git -c user.name=Ann -c user.email=ann@example.com -c gc.auto=0 commit -q --allow-empty -m "$1"; }

# skills writes every STEP-th skill, and ends its text with a line. Each calls another and has a test. One in five has a fixable finding.
skills() {
  seq -f ".claude/skills/$1-%g" 1 "$2" "$items" | xargs mkdir -p
  awk -v prefix="$1" -v step="$2" -v ending="$3" -v items="$items" '
    function words(count, text) { while (count--) text = text " w" int(8000 * rand() ^ 2) "x"; return text }
    BEGIN {
      tests = ".skillatlas.triggers.yaml"; if (step == 1) print "version: 1\ntests:" >tests
      for (i = 1; i <= items; i += step) {
        srand(i); file = ".claude/skills/" prefix "-" i "/SKILL.md"; subject = words(8)
        printf "---\nname: %s-%d\ndescription: Use for%s%s%s\n---\n", prefix, i, subject, i % 5 ? "" : " #7", words(8) >file
        for (line = 0; line < 25; line++) print "Then" words(10) "." >file
        printf "Run /%s-%d next.\n%s\n", prefix, i % items + 1, ending >file; close(file)
        if (step == 1) printf "  - request: Please%s\n    expect: %s-%d\n", subject, prefix, i >tests
      }
    }'
}

# measure runs a command with an empty cache. An exit status of 1 is only a failed check.
measure() {
  rm -rf "$XDG_CACHE_HOME"
  { time "$binary" "${@:2}" >/dev/null 2>"$work/errors" || [ $? = 1 ]; } 2>"$work/time" || { cat "$work/errors" >&2; exit 2; }
  awk -v items="$items" -v name="$1" '{ printf "%6d items  %-12s %6.2f\n", items, name, $1 + $2 }' "$work/time"
}

(($#)) || set -- 200 2000
for items in "$@"; do
  mkdir "$work/$items" && cd "$work/$items"
  git init -q -b main upstream && cd upstream
  commit Start && git tag empty
  skills old 1 "" && commit Add && git tag added
  git init -q -b main ../copies && cp -R .claude ../copies && (cd ../copies && commit Copy && skills old 7 "A local edit." && commit Edit)
  for step in 2 3 5 8 13; do skills old "$step" "Revision $step." && commit Revise; done
  skills old 1 "The last revision." && commit Edit && git tag edited
  rm -r .claude && skills new 1 "The last revision." && commit Rename && git tag renamed
  rm -r .claude && commit Remove && git tag removed
  git reset -q --hard edited

  measure check check
  measure test test
  measure fix fix
  measure copies copies . ../copies
  measure diff-add diff empty added
  measure diff-edit diff added edited
  measure diff-rename diff edited renamed
  measure diff-remove diff renamed removed
  measure site site ../site
done

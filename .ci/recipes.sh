#!/usr/bin/env bash
# Lints the shell scripts, action.yml, the GitLab job and the workflows in the manual. It needs actionlint and shellcheck.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

shellcheck .ci/run .ci/recipes.sh scripts/*.sh
sed -n '/^  before_script:/,/^  artifacts:/s/^    - //p' scripts/review.gitlab-ci.yml | shellcheck --shell bash -

workflows=$scratch/.github/workflows
mkdir -p "$workflows" "$scratch/action"
git -C "$scratch" init -q
cp action.yml "$scratch/action"

# A workflow is a block of YAML that starts with "on:". Pointed at the copy, it has its inputs checked.
awk -v folder="$workflows" '
  /^```/ { file = "" }
  opened && /^on:/ { file = folder "/manual-" ++count ".yml" }
  file { sub(/skillatlas\/skillatlas@[^ ]*/, "./action"); print > file }
  { opened = /^```yaml/ }
  END { exit !count }' docs/*.md

# actionlint passes over the steps of an action, so they also go into a workflow with the same inputs.
{
  printf 'on:\n  workflow_call:\n    inputs:\n'
  sed -n '/^inputs:/,/^runs:/s/^  \([a-z-]*\):$/      \1: {type: string}/p' action.yml
  printf 'jobs:\n  action:\n    runs-on: ubuntu-latest\n'
  sed -n '/^  steps:/,$s/^/  /p' action.yml
} >"$workflows/action.yml"

cd "$scratch"
actionlint

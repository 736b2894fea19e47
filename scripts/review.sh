#!/usr/bin/env bash
# Reviews a pull or merge request, and posts or updates its one comment: scripts/review.sh github|gitlab
# action.yml and scripts/review.gitlab-ci.yml run it. It needs skillatlas, curl and jq. See docs/ci.md.
set -euo pipefail

marker='<!-- skillatlas review -->'
untouched='This change touches no extension.'
per_page=100
max_pages=100

fail() { printf 'skillatlas: %s\n' "$1" >&2; exit 2; }

# Taken out of the environment, so that only curl sees it.
token=${REVIEW_TOKEN:-}
unset REVIEW_TOKEN

host=${1:-}
case $host in
github)
  [[ ${GITHUB_EVENT_NAME:-} == pull_request ]] || fail "run this action on pull_request, not on ${GITHUB_EVENT_NAME:-nothing}"
  base=origin/$GITHUB_BASE_REF head=$REVIEW_HEAD
  root=$GITHUB_API_URL
  comments=$root/repos/$GITHUB_REPOSITORY/issues/$REVIEW_NUMBER/comments
  one_comment=$root/repos/$GITHUB_REPOSITORY/issues/comments
  update=PATCH order=''
  ;;
gitlab)
  [[ -n ${CI_MERGE_REQUEST_IID:-} ]] || fail "run this job in a merge request pipeline"
  base=$CI_MERGE_REQUEST_DIFF_BASE_SHA head=${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}
  root=$CI_API_V4_URL
  comments=$root/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes
  one_comment=$comments
  update=PUT order='&order_by=created_at&sort=asc'
  ;;
*) fail "usage: review.sh github|gitlab" ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
review=$scratch/review.md

review_as() {
  skillatlas diff --format "$1" --fail-on "${REVIEW_FAIL_ON:-error}" --fail-on-conflict="${REVIEW_FAIL_ON_CONFLICT:-false}" -- "$base" "$head"
}

# The token goes through a pipe, since any process can read another's arguments.
request() {
  printf 'Authorization: Bearer %s\n' "$token" |
    curl --disable --silent --show-error --fail --max-time 60 --header @- --header 'Content-Type: application/json' "$@"
}

# Prints the name under which the token comments. GitHub does not answer that for a workflow's or an app's token, so there is a default.
own_name() {
  request "$root/user" 2>/dev/null | jq -er '.login // .username' | grep . && return
  [[ $host == github ]] && printf '%s\n' "${REVIEW_AUTHOR:-github-actions[bot]}"
}

# Prints the id of the earlier comment, if there is one. Anyone can paste the marker, so the author must match too.
find_comment() {
  local page list id
  for ((page = 1; page <= max_pages; page++)); do
    list=$(request "$comments?per_page=$per_page&page=$page$order") || return
    id=$(jq -r --arg name "$1" --arg marker "$marker" \
      'map(select((.user.login // .author.username) == $name and (.body // "" | startswith($marker))))[0].id // empty' <<<"$list") || return
    if [[ -n $id ]] || (($(jq length <<<"$list") < per_page)); then
      printf '%s' "$id"
      return
    fi
  done
  return 1
}

# set -e has no effect in a function that is called as a condition, so each step here returns on its own error.
comment() {
  local name id
  [[ -n $token ]] || return
  name=$(own_name) || return
  id=$(find_comment "$name") || return
  jq -Rs --arg marker "$marker" '{body: ($marker + "\n" + .)}' "$review" >"$scratch/body" || return
  if [[ -n $id ]]; then
    request --request "$update" --data-binary "@$scratch/body" --output /dev/null "$one_comment/$id"
  elif [[ $(<"$review") != "$untouched" ]]; then
    request --data-binary "@$scratch/body" --output /dev/null "$comments"
  fi
}

status=0
review_as markdown >"$review" || status=$?
((status <= 1)) || exit "$status"

# The comment's text never goes to GitHub's log, where the runner would look for commands in it.
if [[ $host == github ]]; then
  fallback='the job summary'
  cat "$review" >>"$GITHUB_STEP_SUMMARY"
  review_as github || (($? == 1))
else
  fallback='this log, and in skillatlas-review.md'
  rm -f skillatlas-review.md # the change could have put a link there
  cp "$review" skillatlas-review.md
  cat "$review"
fi

if [[ ${REVIEW_COMMENT:-true} != false ]] && ! comment; then
  echo "No comment was posted: that takes a token that may write, which a fork does not get. The review is in $fallback."
fi
exit "$status"

name: skillatlas review
description: Tell what a pull request does to your Claude Code extensions, in one comment.

inputs:
  fail-on:
    description: The mildest new finding that fails the job, error or warning.
    default: error
  fail-on-conflict:
    description: Whether a new conflict fails the job too.
    default: "false"
  comment:
    description: Whether to comment. The job summary and the annotations need no permission.
    default: "true"
  token:
    description: The token that comments. It needs to write to pull requests.
    default: ${{ github.token }}
  author:
    description: The login that the token comments as. Set it for the token of a GitHub App.
    default: github-actions[bot]

# Values reach the scripts through the environment alone, so that none is read as code.
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false # it cannot hash a go.sum outside the workspace
    - name: Build skillatlas
      shell: bash
      run: go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$RUNNER_TEMP/skillatlas-bin/" ./cmd/skillatlas
      env:
        CGO_ENABLED: "0"
    - name: Review the change
      shell: bash
      run: PATH="$RUNNER_TEMP/skillatlas-bin:$PATH" bash "$GITHUB_ACTION_PATH/scripts/review.sh" github
      env:
        REVIEW_NUMBER: ${{ github.event.pull_request.number }}
        REVIEW_HEAD: ${{ github.event.pull_request.head.sha }}
        REVIEW_FAIL_ON: ${{ inputs.fail-on }}
        REVIEW_FAIL_ON_CONFLICT: ${{ inputs.fail-on-conflict }}
        REVIEW_COMMENT: ${{ inputs.comment }}
        REVIEW_TOKEN: ${{ inputs.token }}
        REVIEW_AUTHOR: ${{ inputs.author }}

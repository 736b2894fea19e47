# Reviews each merge request, in one comment. Copy or include this job; see docs/ci.md.
skillatlas-review:
  image: golang:1.26-bookworm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  resource_group: skillatlas-review-$CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: "0"
    REVIEW_SOURCE: https://github.com/skillatlas/skillatlas # or your mirror
    REVIEW_REF: main # pin a commit
    REVIEW_FAIL_ON: error
    REVIEW_FAIL_ON_CONFLICT: "false"
  before_script:
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends jq
  # The program and its script come from outside the checkout, so nothing of the change is run.
  script:
    - source_dir=$(mktemp -d)
    - git -C "$source_dir" init -q
    - git -C "$source_dir" fetch -q --depth 1 -- "$REVIEW_SOURCE" "$REVIEW_REF"
    - git -C "$source_dir" checkout -q FETCH_HEAD
    - CGO_ENABLED=0 go -C "$source_dir" build -o bin/ ./cmd/skillatlas
    - PATH="$source_dir/bin:$PATH" bash "$source_dir/scripts/review.sh" gitlab
  artifacts:
    when: always
    expose_as: skillatlas review
    paths: [skillatlas-review.md]

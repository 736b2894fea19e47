# A .skillatlas.yaml in version 1 of the format. Every release must read it whole, so never edit it.
version: 1
exclude:
  - tests/fixtures/
silence:
  - rule: broken-link
    path: docs/ja/
    message: references/
    reason: Translations share the original's files.
dismiss:
  - a: .claude/skills/review/SKILL.md
    b: "platform:.claude/agents/critic.md"
    reason: Either will do.
abbreviations:
  slo: service level objective
version: 1
dismiss:
  - a: "a.md"
    b: "b.md"
    reason: Pasted from the dashboard.

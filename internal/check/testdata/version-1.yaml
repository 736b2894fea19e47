# A baseline in version 1 of the format. Every release must read it whole, so never edit it.
version: 1
findings:
  - rule: cut-by-hash
    path: .claude/skills/post/SKILL.md
    message: 'YAML reads "#news" as a comment, so the description ends before it. Put the value in quotes.'
    text: 1c5b7a90
  - rule: invalid-settings
    repo: shop
    path: 网页/.claude/settings.json
    message: The file is not valid JSON.

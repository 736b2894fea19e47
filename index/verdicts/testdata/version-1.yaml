# A model's verdicts on pairs of descriptions, written by `skillatlas judge`. Delete one to have it judged again.
version: 1
verdicts:
  - pair: 3f9c01b2a7de
    a: {name: announce, text: 81d0c4e7f2ab}
    b: {name: 'kit:notes', text: "012345678901"}
    verdict: conflict
    reason: 'Both write release notes: from commits.'
    request: write the notes for 2.1
    by: claude
    fix_for: a
    fix: Announce a release to customers. For a changelog, use notes.
  - pair: "123456789012"
    a: {name: format, text: aaaaaaaaaaaa}
    b: {name: 检查, text: bbbbbbbbbbbb}
    verdict: distinct
    reason: They differ.
    by: ""

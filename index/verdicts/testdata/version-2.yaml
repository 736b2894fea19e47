version: 2
verdicts:
  - call: 5be2f04a91c7
    from: publish
    to: kit:polish-prose
    verdict: mention
    by: claude

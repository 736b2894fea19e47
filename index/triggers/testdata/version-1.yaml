version: 1
tests:
  - request: What changed since the last tag?
    expect: notes
  - request: Find the weak points of this design.
    expect: [critic, /notes]
  - request: Explain this stack trace.
    reject: notes
  - request: What is the capital of Peru?
    nobody: true
  - request: Ship the API.
    expect: ship
    folder: services/api

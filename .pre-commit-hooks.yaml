- id: skillatlas
  name: skillatlas check
  description: Report Claude Code extensions that fail to load or misbehave.
  entry: skillatlas check --quiet
  language: golang
  # Deleting a script or a linked file can break an extension that was not edited.
  always_run: true
  pass_filenames: false

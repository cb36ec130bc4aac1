- id: rulec-lint
  name: rulec lint
  description: Find the broken cases in rule files.
  entry: rulec lint
  language: golang
  files: \.rule$
  require_serial: true

- id: rulec-fmt
  name: rulec fmt
  description: Lay out rule files in the one canonical way.
  entry: rulec fmt
  language: golang
  files: \.rule$

- id: rulec-test
  name: rulec test
  description: Run the test blocks of rule files.
  entry: rulec test
  language: golang
  files: \.rule$

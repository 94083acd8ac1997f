version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
  settings:
    revive:
      rules:
        - name: package-comments
  exclusions:
    rules:
      # Where such an error can lose data, check it all the same.
      - linters: [errcheck]
        text: 'Error return value of `(.*\.Close|fmt\.Fprint(f|ln)?)` is not checked'

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - dupl
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - exptostd
    - funlen
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - godot
    - intrange
    - lll
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    funlen:
      lines: 70
      statements: 50
    gocognit:
      min-complexity: 30
    lll:
      line-length: 160
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable:
        - require-error # a table of bad inputs should report every failure
    thelper:
      test:
        name: false
      benchmark:
        name: false
      tb:
        name: false
  exclusions:
    presets:
      - std-error-handling # printing, closing and removing
    rules:
      - linters: [lll] # a struct tag cannot be broken
        source: 'help:"'

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [conjure]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true

version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      mode: restricted
  exclusions:
    generated: strict
    presets:
      - std-error-handling
    rules:
      - path: collision/internal/ # vec there is an alias of an exported type
        text: 'unexported-return: .* type \w+\.vec,'
      - path: cmd/carom-wasm/ # the linter does not know go:wasmexport
        linters: [unused]

formatters:
  enable:
    - gofmt

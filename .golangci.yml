version: "2"
linters:
  enable: [depguard, errorlint, gocritic, misspell, revive, unconvert, unparam]
  settings:
    depguard:
      rules:
        safejs:
          deny:
            - pkg: syscall/js
              desc: call JavaScript through safejs, which returns errors and never panics
formatters:
  enable: [gofmt]

version: "2"

run:
  timeout: 10m
  build-tags: [voice, nolibopusfile]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable: [depguard, errorlint, exhaustive, forbidigo, gocritic, nolintlint, reassign, revive, unconvert]

  exclusions:
    presets: [std-error-handling]
    rules:
      # A tick and the hub must be free of the wall clock.
      - path-except: ^(games/[a-z]+/([a-z_]+\.go|internal/)|engine/(fixed|motion|collision|weapon|health|score|boss|wave|navigate)/|net/internal/service/hub/)
        linters: [forbidigo]
      - path: _test\.go
        linters: [forbidigo]
      # These keep the released forms under test.
      - path: _test\.go|^benchmarks/|/(walkers|testgame)/
        text: "SA1019: .* Use .*which (has|have|takes) every seat"

  settings:
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - pattern: ^time\.(Now|Since|Until)$
          msg: in rules, count ticks; in the hub, use the clock that is passed in
    # This sees a call in an if or switch header. cmd/internal/style sees assignments too.
    gocritic:
      disable-all: true
      enabled-checks: [initClause]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments

    # Imports run one way: cmd > games > net > engine > ecs > the standard library.
    depguard:
      rules:
        ecs:
          list-mode: strict
          files: ["${base-path}/ecs/**", "!$test"]
          allow: [$gostd, github.com/mullion/mullion/ecs, github.com/mullion/mullion/internal/plain, github.com/mullion/mullion/internal/private/hook]
        plain:
          list-mode: strict
          files: ["${base-path}/internal/plain/**", "!$test"]
          allow: [$gostd]
        engine:
          files: ["${base-path}/engine/**", "${base-path}/internal/**"]
          deny:
            - {pkg: github.com/mullion/mullion/net, desc: the engine sits below net}
            - {pkg: github.com/mullion/mullion/games, desc: the engine knows no game}
        net:
          files: ["${base-path}/net/**"]
          deny:
            - {pkg: github.com/mullion/mullion/games, desc: net serves any game}
        shell:
          files: ["${base-path}/engine/shell/**", "${base-path}/internal/{addon,commandline,menus,wording}/**", "!$test"]
          deny:
            - {pkg: net, desc: an offline game links no network}
            - {pkg: crypto/tls, desc: an offline game links no network}
            - {pkg: github.com/mullion/mullion/engine/voice, desc: voice belongs to the online screens}
        online:
          files: ["${base-path}/net/internal/online/**", "!$test"]
          deny:
            - {pkg: github.com/mullion/mullion/engine/shell, desc: the online screens reach the shell through internal/addon}
            - {pkg: github.com/mullion/mullion/net/server, desc: hosting is optional and comes in through Config.Host}
            - {pkg: github.com/mullion/mullion/net/internal/service, desc: hosting is optional and comes in through Config.Host}
        programs:
          deny:
            - {pkg: github.com/mullion/mullion/cmd, desc: nothing imports a program}
        ebitengine:
          files: ["!${base-path}/engine/gfx/ebiten/**", "!${base-path}/examples/ebitengine/**", "!${base-path}/examples/shader/**"]
          deny:
            - {pkg: github.com/hajimehoshi/ebiten, desc: only engine/gfx/ebiten imports Ebitengine}
        rules:
          files:
            - "${base-path}/games/*/*.go"
            - "${base-path}/games/*/internal/**"
            - "${base-path}/engine/*.go"
            - "${base-path}/engine/{fixed,views,internal/replica,motion,collision,weapon,health,score,boss,wave,navigate,internal/overlay,datafile,snapshot,replay}/**"
            - "${base-path}/engine/tilemap/*.go"
            - "${base-path}/engine/tilemap/internal/**"
            - "!$test"
          deny:
            - {pkg: net, desc: rules open no sockets}
            - {pkg: github.com/mullion/mullion/net, desc: rules open no sockets}
            - {pkg: github.com/mullion/mullion/engine/gfx, desc: rules draw nothing}
            - {pkg: github.com/mullion/mullion/engine/ui, desc: rules draw nothing}
            - {pkg: github.com/mullion/mullion/engine/app, desc: rules draw nothing}
            - {pkg: github.com/mullion/mullion/engine/shell, desc: rules draw nothing}
            - {pkg: github.com/mullion/mullion/engine/audio, desc: rules make no sound}
            - {pkg: github.com/mullion/mullion/engine/voice, desc: rules make no sound}
            - {pkg: math/rand, desc: random state lives in the world; use engine/fixed}
        hub:
          files: ["${base-path}/net/internal/service/hub/**", "!$test"]
          deny:
            - {pkg: net$, desc: use cases open no sockets}
            - {pkg: net/http, desc: use cases open no sockets}
            - {pkg: crypto/tls, desc: use cases open no sockets}
            - {pkg: github.com/nats-io, desc: use cases reach the bus through a port}
            - {pkg: github.com/mullion/mullion/net/internal/service/cluster, desc: use cases reach the bus through a port}
            - {pkg: database/sql, desc: use cases get repositories as arguments}
            - {pkg: modernc.org, desc: use cases get repositories as arguments}
            - {pkg: go.mongodb.org, desc: use cases get repositories as arguments}
            - {pkg: github.com/mullion/mullion/net/internal/service/store, desc: use cases get repositories as arguments}
        headless:
          files: ["${base-path}/cmd/mullion/**", "${base-path}/net/{cli,server,client}/**", "${base-path}/net/internal/{play,control,service,tools,testkit}/**", "!$test"]
          deny:
            - {pkg: github.com/mullion/mullion/engine/gfx, desc: the server links no graphics}
            - {pkg: github.com/mullion/mullion/engine/audio, desc: the server links no sound}
            - {pkg: github.com/mullion/mullion/net/screens, desc: the server links no graphics}
            - {pkg: github.com/mullion/mullion/net/internal/online, desc: the server links no graphics}
            - {pkg: github.com/mullion/mullion/engine/shell, desc: the server links no graphics}
            - {pkg: github.com/mullion/mullion/games/vitrail/view, desc: the server links no graphics}

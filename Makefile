# Tools that are not system packages are kept outside the checkout.
export MULLION_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/mullion

# Looked up when a recipe runs, which is after .ci/install has had its turn. The
# second tag leaves out a library that we never call, so that no archive carries it.
TAGS = $$(pkg-config --exists opus portaudio-2.0 2>/dev/null && echo voice,nolibopusfile)

# Go's test cache cannot see the programs that many tests build and run. Those link faster with no debugging tables,
# and `make lint` does the vetting.
TEST = GOFLAGS="$$(go env GOFLAGS) -ldflags=-w" go test -count=1 -vet=off -timeout 30m -tags "$(TAGS)"

LINT = $(MULLION_TOOLS)/bin/golangci-lint run
# Lints the packages that have files of another platform, where shared code may be unused.
lint_folders_with = CGO_ENABLED=0 $(LINT) --tests=false --disable unused $$(find . -name '$(1)' -exec dirname {} \; | sort -u)

# The packages that share memory between goroutines.
RACE = ./ecs/... ./engine/atlas ./engine/audio/... ./engine/settings ./engine/shell ./engine/voice/... ./net/...

# Their tests that the race detector would slow twentyfold, or that count on real time or memory.
HEAVY = OutlastsTheTimeline|WorldAtTheLimit|LargeWorldSurvives|RestlessPlayers|CannotGetIn|TenMinutes|RunOfMishaps|PastTheWrap|PastEveryWrap|MillionsOfBrief|SteadyMatch|SpeechCrosses|TwoWindowsFromRegistration|ReplayPastTheLimit|TooLargeToSend|ResultOfManyPlayers|FullRoomOfTheLongest|RoomOfTheMostPlayers|NoWordGoesRound
# Those that shrink under it, and so run again at full size.
SHRUNK = TenThousand|Overload|WhatTheModelSays

# The browser tests run by themselves, since a browser that draws in software takes every core.
BROWSER = ./cmd/internal/browsertest

# What `make web` builds, and where to.
CLIENT = ./cmd/vitrail
WEB = web

# What `make dist` builds, and where to.
PLATFORMS = linux/amd64 linux/arm64 windows/amd64 windows/arm64 darwin/amd64 darwin/arm64 web
DIST = dist

.PHONY: play check test lint bench api web dist

# Runs Vitrail. Pass flags as in: make play ARGS="--stage 2"
play:
	@.ci/install play
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "mullion: there is no display, so bots will play instead: mullion demo" >&2; \
		go run ./cmd/mullion demo; \
	else \
		go run -tags "$(TAGS)" ./cmd/vitrail $(ARGS); \
	fi

# The quick loop, which needs only Go. What -short leaves builds and runs no other
# program, so Go's test cache is sound for it, except in the checks of the whole tree.
check:
	go run ./cmd/internal/style .
	go test -short -vet=off -p 4 -skip '$(HEAVY)' $$(go list ./... | grep -v /cmd/internal/checks)
	go test -short -count=1 ./cmd/internal/checks

test:
	@.ci/install test
	$(TEST) $$(go list ./... | grep -vxF "$$(go list $(RACE) $(BROWSER))")
	$(TEST) -race -skip '$(HEAVY)' $(RACE)
	$(TEST) -run '$(HEAVY)|$(SHRUNK)' $$(grep -rlE '^func Test\w*($(HEAVY)|$(SHRUNK))' $(subst /...,,$(RACE)) | xargs -n1 dirname | sort -u)
	$(TEST) -timeout 20m $(BROWSER)

lint:
	@.ci/install lint
	go run ./cmd/internal/style .
	$(LINT) ./...
	go vet -tags "$(TAGS)" ./...
	GOOS=windows $(call lint_folders_with,*_windows.go)
	GOOS=js GOARCH=wasm $(call lint_folders_with,*_js.go)

bench:
	@.ci/install play
	go run -tags "$(TAGS)" ./benchmarks

# Adds new exported names and flags to docs/api.txt. It never removes one.
api:
	go test ./cmd/internal/checks -run TestTheRecordedAPIIsKept -record

# Builds the browser client into web/, where `mullion serve --web` looks for it.
web:
	mkdir -p $(WEB)
	GOOS=js GOARCH=wasm go build -ldflags=-s -o $(WEB)/client.wasm $(CLIENT)
	gzip -9nf $(WEB)/client.wasm
	install -m 644 "$$(go env GOROOT)/lib/wasm/wasm_exec.js" $(WEB)/

# Builds an archive for each platform into dist/, as pack.toml says.
dist:
	@.ci/install dist
	tags=$(TAGS); CGO_ENABLED=0 go run -trimpath ./cmd/mullion pack . --out "$(DIST)" $(addprefix --platforms=,$(PLATFORMS)) $${tags:+--voice}

PREFIX ?= /usr/local
CARGO_HOME ?= $(HOME)/.cargo
CARGO_TARGET_DIR ?= target

# SDL=system or SDL=bundled overrides the choice that .ci/build makes. The game has a folder of its
# own, since `cargo build --release` and `make bench` put one on the system's SDL in `release`.
GAME := $(CARGO_TARGET_DIR)/game$(if $(SDL),-$(SDL))/tickpong
# Cargo tells tests and benchmarks of this folder, so they find the reference programs here.
PEERS := $(CARGO_TARGET_DIR)/tmp
ON_WINIT := --locked --no-default-features --features winit-example --example winit
STAGE := $(abspath $(PEERS))/stage
SNAPSHOT := $(abspath $(PEERS))/snapshot
RAYLIB := raylib-sys-6.0.0
CFLAGS := -O2 -Wall -Wextra
# Not every shell expands the tilde in PREFIX=~/.local.
prefix := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
bindir := $(prefix)/bin

.PHONY: build play test staged-install first-match library package mutants lint glut bench film screenshots dist install uninstall

build: $(GAME)

play: $(GAME)
	@sh .ci/packages play
	$(GAME) $(ARGS)

# A window test mostly waits, so more of them run at once than a small machine has cores.
test:
	@sh .ci/packages test
	@$(MAKE) --no-print-directory $(PEERS)/glut_loop $(PEERS)/monitor.so $(PEERS)/multisample.so \
		$(PEERS)/other_sdl.so $(PEERS)/no_sync.so $(PEERS)/stepped_clock.so $(PEERS)/frame_clock.so
	RUST_TEST_THREADS=$${RUST_TEST_THREADS:-12} cargo test --locked

# What a packager types. It tests the most when nothing has been built yet.
staged-install:
	rm -rf "$(STAGE)"
	$(MAKE) --no-print-directory install DESTDIR="$(STAGE)"
	"$(STAGE)$(bindir)/tickpong" --version
	test "$$(find "$(STAGE)" -type f | wc -l)" -eq 3

# The build that `make play` makes must play a match, and on Wayland where there is a choice.
first-match: $(GAME)
	@sh .ci/packages first-match
	xvfb-run --auto-servernum sh .ci/first-match

# The crate as a dependency: without the game, and under winit.
library:
	@sh .ci/packages library
	test "$$(cargo tree --locked --no-default-features --edges normal,build --target all | wc -l)" -eq 1
	cargo clippy --locked --no-default-features --all-targets -- -D warnings
	cargo test --locked --no-default-features
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-default-features
	cargo clippy $(ON_WINIT) -- -D warnings
	xvfb-run --auto-servernum cargo run $(ON_WINIT) -- 60 | grep ' ticks in '

# The crate as users fetch it. Its package must lack no file, and it must install from a git URL.
package:
	@sh .ci/packages package
	rm -rf "$(SNAPSHOT)"
	git init --quiet "$(SNAPSHOT)"
	git --git-dir="$(SNAPSHOT)/.git" --work-tree=. add --all
	git -C "$(SNAPSHOT)" -c user.name=test -c user.email=test@example.com commit --quiet --message=Snapshot
	cargo package --locked --allow-dirty
	! git -C "$(SNAPSHOT)" ls-files | grep -vxF "$$(cargo package --list --allow-dirty)"
	cargo install --locked --debug --git "file://$(SNAPSHOT)" --root "$(SNAPSHOT)" --target-dir $(CARGO_TARGET_DIR)
	"$(SNAPSHOT)/bin/tickpong" --version

# Makes small changes to the library, one at a time, and lists those that no test notices.
# All of them take about an hour. ARGS="--shard 0/3" runs a third.
mutants:
	cargo mutants --version || cargo install --locked cargo-mutants
	cargo mutants --no-default-features --cargo-arg=--lib --file 'src/loops/**' --file 'src/pacing/**' \
		--sharding round-robin --output $(CARGO_TARGET_DIR) $(ARGS)

lint:
	@sh .ci/packages lint
	cargo fmt --check
	cargo check --locked
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run .ci/packages .ci/build .ci/first-match .ci/dist .ci/manual .ci/notices \
		tests/reference/kms/build
	flake8 --max-line-length=100 tests/reference
	cppcheck --quiet --error-exitcode=1 --enable=warning,style,portability tests/reference docs/*.c

glut:
	@sh .ci/packages glut
	@mkdir -p $(PEERS)
	$(CC) docs/repaired_loop.c -lglut -lGL -o $(PEERS)/repaired_loop
	$(PEERS)/repaired_loop $(ARGS)

bench: $(GAME)
	@sh .ci/packages bench
	@$(MAKE) --no-print-directory $(PEERS)/glut_loop $(PEERS)/raylib_loop $(PEERS)/monitor.so
	PLAYED_GAME="$(abspath $(GAME))" cargo bench --locked --bench peers -- $(PARTS)

# Run tests/reference/kms/build first. Each desktop takes about half an hour.
film: $(GAME)
	python3 -B tests/reference/kms/film.py $(GAME) $(ARGS)

# Recordings run on a fake clock, so the pictures are the same each time.
record = $(GAME) --data-dir $(PEERS)/defaults --record
shoot = $(record) /dev/null --screenshot
screenshots: $(GAME)
	$(record) docs/beside.png --window 996x432 --seed 4 --seconds 6 --fps 30 --start demo --beside
	$(shoot) docs/title.png --window 640x480 --seed 1 --seconds 1.85
	$(shoot) docs/match.png --window 640x480 --seed 4 --seconds 31 --start demo
	$(shoot) docs/lab.png --window 960x720 --seconds 3.3 --fps 144 lab

# SYSTEM is linux, windows or macos. The default is this machine's.
dist:
	sh .ci/dist $(SYSTEM)

install: $(GAME)
	mkdir -p "$(DESTDIR)$(bindir)" "$(DESTDIR)$(prefix)/share/applications" \
		"$(DESTDIR)$(prefix)/share/icons/hicolor/128x128/apps"
	install -m 755 $(GAME) "$(DESTDIR)$(bindir)/tickpong"
	install -m 644 assets/icon.png "$(DESTDIR)$(prefix)/share/icons/hicolor/128x128/apps/tickpong.png"
	sed 's|^Exec=.*|Exec="$(bindir)/tickpong"|' assets/tickpong.desktop \
		> "$(DESTDIR)$(prefix)/share/applications/tickpong.desktop"
	chmod 644 "$(DESTDIR)$(prefix)/share/applications/tickpong.desktop"

uninstall:
	rm -f "$(DESTDIR)$(bindir)/tickpong" \
		"$(DESTDIR)$(prefix)/share/icons/hicolor/128x128/apps/tickpong.png" \
		"$(DESTDIR)$(prefix)/share/applications/tickpong.desktop"

# A real file, so that `sudo make install` after `make` needs no cargo.
$(GAME): Cargo.toml Cargo.lock .ci/build $(shell find src shaders assets -type f)
	@sh .ci/build $@ $(SDL)

$(PEERS)/glut_loop: LDLIBS := -lglut -lGL -lm
$(PEERS)/raylib_loop: LDLIBS := -I$(PEERS)/raylib $(PEERS)/raylib/libraylib.a -lX11 -lm -lpthread -ldl
$(PEERS)/raylib_loop: $(PEERS)/raylib/libraylib.a

$(PEERS)/%: tests/reference/%.c tests/reference/peer.h
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $< -o $@ $(LDLIBS)

$(PEERS)/%.so: tests/reference/%.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared -fPIC $< -o $@ -ldl -lm

# `cargo info` unpacks the crate that carries raylib's source, without making it a dependency.
$(PEERS)/raylib/libraylib.a:
	@mkdir -p $(@D)
	cargo info --quiet $(subst sys-,sys@,$(RAYLIB)) > /dev/null
	cp -R "$(CARGO_HOME)"/registry/src/*/$(RAYLIB)/raylib/src/. $(@D)
	$(MAKE) -s -C $(@D) PLATFORM=PLATFORM_DESKTOP RAYLIB_SRC_PATH=. CUSTOM_CFLAGS="-O2 -w"

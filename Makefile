# Short names for the commands that build and test Holdfast. CMake does the building; `make help` lists the targets.
BUILD ?= build
PREFIX ?= /usr/local
# More settings for CMake, such as -DCMAKE_C_COMPILER=clang-22.
OPTIONS ?=
# Arguments for the script behind the target, as in `make test ARGS=weak`.
ARGS ?=

# Installs the Debian packages of the groups that follow, which are listed in scripts/packages.
REQUIRE = @scripts/require

.PHONY: all demo test test-matrix test-aarch64 test-safety soak test-musl test-programs test-base bench install package lint clean help
.NOTPARALLEL:

all: ## Build the runtime, the platform and the command
	$(REQUIRE) build
	@scripts/build "$(BUILD)" $(OPTIONS)

demo: all ## Build and run an ARC program
	"$(BUILD)/bin/holdfast" run examples/demo.m

test: all ## Run the tests
	$(REQUIRE) test package
	tests/run.py --build "$(BUILD)" $(ARGS)

test-matrix: all ## Run the test programs with each compiler, ABI, linker and sanitizer
	$(REQUIRE) test matrix
	scripts/test-matrix "$(BUILD)" native $(ARGS)

test-aarch64: all ## Cross-build for AArch64, and run the test programs under qemu-user
	$(REQUIRE) test matrix aarch64
	scripts/test-matrix "$(BUILD)" aarch64 $(ARGS)

test-musl: all ## Build against musl, and run the test programs that need no C++ library
	$(REQUIRE) test matrix musl
	scripts/test-matrix "$(BUILD)" musl $(ARGS)

test-safety: all ## Stress the runtime under sanitizers, force rare events, and test its limits
	$(REQUIRE) test matrix
	scripts/test-safety "$(BUILD)"

soak: all ## Stress the runtime for ten minutes, or for ARGS seconds
	$(REQUIRE) test matrix
	scripts/test-safety "$(BUILD)" $(or $(ARGS),600)

test-programs: all ## Build unar and GNUstep's AppKit from Debian's sources, and run them
	$(REQUIRE) programs
	scripts/test-programs "$(BUILD)" "$(BUILD)/programs" $(ARGS)

test-base: all ## Run GNUstep Base's own tests on the patched Base, or those in the directories ARGS
	scripts/test-base "$(BUILD)" $(ARGS)

bench: all ## Measure Holdfast beside a peer
	$(REQUIRE) bench
	bench/run --holdfast "$(BUILD)" $(ARGS)

install: all ## Install into PREFIX
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"

package: all ## Build a .deb and a relocatable tarball in BUILD/packages
	$(REQUIRE) package
	cpack --config "$(BUILD)/CPackConfig.cmake"

lint: all ## Check formatting, static analysis and the layers
	$(REQUIRE) lint
	scripts/lint --build "$(BUILD)" $(ARGS)

clean: ## Remove the build tree
	rm -rf "$(BUILD)"

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]/ && NF == 2 { printf "  make %-16s %s\n", $$1, $$2 }' Makefile

# A thin front end for CMake and the scripts. Each target installs the tools that it needs.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)
PULSESIM = $(BUILD)/pulsesim
export BUILD JOBS

# $(call need,GROUPS) installs those groups of packages; $(call compile,TARGETS) builds.
need = @scripts/setup.sh $(1)
compile = @scripts/build.sh $(1)

.NOTPARALLEL:
.PHONY: help build run test lint format clean formal coverage mutate fuzz waves synth fpga \
        test-netlist bench install package

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

build: ## Build build/pulsesim
	$(call need,build)
	$(call compile,pulsesim)

run: build ## Set the simulation beside the 1995 silicon, then run the six-chip board
	@echo "One chip plays each neuron in turn, beside the densities of the thesis's Table 6.7:"
	@$(PULSESIM) run examples/encoder424.toml --mode multiplexed --samples 1600000 \
	  --inputs examples/table_6_7.csv --compare silicon --tolerance 0.007
	@echo && echo "The six-chip board, which never worked in 1995, decodes its four patterns:"
	@$(PULSESIM) run examples/encoder424.toml --samples 1600000

test: ## Run the tests; the JUnit report is build/junit.xml
	$(call need,build test)
	$(call compile,tests)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --output-junit junit.xml

lint: ## Run Verilator -Wall, clang-format, clang-tidy and shellcheck
	$(call need,build test lint)
	$(call compile,tests bench_headers)
	scripts/lint.sh

format: ## Format the C++
	$(call need,lint)
	scripts/lint.sh --format

formal: ## Prove the modules with Yosys, and check that each proof catches an injected bug
	$(call need,build)
	scripts/formal.sh

coverage: ## Measure the tests' line and toggle coverage of the RTL
	$(call need,build test)
	scripts/coverage.sh

mutate: ## Count the random mutants of the RTL that the tests kill
	$(call need,build test)
	scripts/mutate.sh

fuzz: ## Run libFuzzer on the WDL parser
	$(call need,build test fuzz)
	scripts/fuzz.sh

waves: build ## Open a trace in GTKWave
	$(call need,waves)
	scripts/waves.sh

synth: build ## Synthesize to generic gates and OSU 0.35 um cells, with area and timing
	$(call need,synth)
	scripts/synth.sh

fpga: build ## Make iCE40 bitstreams
	$(call need,fpga)
	scripts/fpga.sh

test-netlist: ## Prove the netlist equal to the RTL, and run the chip's tests on it
	$(call need,build test synth)
	scripts/test_netlist.sh

bench: ## Time the engines against Verilator and other simulators
	$(call need,build test bench)
	$(call compile,bench_programs)
	scripts/bench.sh

install: build ## Install under PREFIX (default /usr/local)
	$(call compile,manual_page)
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package: build ## Make a Debian package in build/
	$(call need,package)
	cd $(BUILD) && cpack

clean: ## Remove everything that was built
	rm -rf $(BUILD)

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wcast-qual -Wformat=2 \
	-Wno-format-nonliteral -Wundef -Wvla

AM_CPPFLAGS = -I$(srcdir)/src $(GSL_CFLAGS) $(CURSES_CFLAGS)
# Without fused multiply-adds a seed gives the same numbers on every processor.
DIALECT = -std=c11 -ffp-contract=off -fno-math-errno
AM_CFLAGS = $(DIALECT) $(WARNINGS) $(WERROR)
LDADD = libergodic.a $(GSL_LIBS) $(CURSES_LIBS)

## The program

bin_PROGRAMS = ergodic
ergodic_SOURCES = src/main.c
dist_man_MANS = man/ergodic.1 man/ergodic-methods.7

noinst_LIBRARIES = libergodic.a
libergodic_a_SOURCES = $(CLI_FILES) $(TUI_FILES) $(PLOT_FILES) $(ENGINE_FILES) $(MODEL_FILES) \
	$(STATS_FILES) $(BASE_FILES)
nodist_libergodic_a_SOURCES = shipped-lessons.c

CLI_FILES = \
	src/cli/analyse.c src/cli/analyse.h src/cli/check.c src/cli/check.h \
	src/cli/completions.c src/cli/completions.h src/cli/figures.c src/cli/figures.h \
	src/cli/help.c src/cli/help.h src/cli/invocation.c src/cli/invocation.h \
	src/cli/lesson.c src/cli/lesson.h src/cli/lesson_line.c src/cli/lesson_line.h \
	src/cli/options.c src/cli/options.h src/cli/paragraph.c src/cli/paragraph.h \
	src/cli/progress.c src/cli/progress.h src/cli/report.c src/cli/report.h \
	src/cli/results.c src/cli/results.h src/cli/run.c src/cli/run.h \
	src/cli/series.c src/cli/series.h src/cli/study.c src/cli/study.h \
	src/cli/study_claims.c src/cli/study_claims.h \
	src/cli/study_experiments.c src/cli/study_experiments.h \
	src/cli/study_figures.c src/cli/study_figures.h src/cli/study_simulate.c \
	src/cli/syllabus.c src/cli/syllabus.h src/cli/table.c src/cli/table.h \
	src/cli/values.c src/cli/values.h src/cli/words.c src/cli/words.h

TUI_FILES = \
	src/tui/action.c src/tui/action.h src/tui/chrome.c src/tui/chrome.h \
	src/tui/controls.c src/tui/controls.h src/tui/dashboard.c src/tui/dashboard.h \
	src/tui/live.c src/tui/live.h src/tui/pace.c src/tui/pace.h \
	src/tui/panels.c src/tui/panels.h src/tui/respond.c src/tui/respond.h \
	src/tui/saving.c src/tui/saving.h src/tui/scene.c src/tui/scene.h \
	src/tui/screen.c src/tui/screen.h src/tui/slider.c src/tui/slider.h \
	src/tui/stage.c src/tui/stage.h src/tui/table.c src/tui/table.h \
	src/tui/terminal.c src/tui/terminal.h \
	src/tui/scenes/cftp.c src/tui/scenes/integrate.c src/tui/scenes/ising.c \
	src/tui/scenes/lessons.c src/tui/scenes/lessons.h \
	src/tui/scenes/look.c src/tui/scenes/look.h src/tui/scenes/perfect.c \
	src/tui/scenes/scan.c src/tui/scenes/scan.h \
	src/tui/scenes/series.c src/tui/scenes/series.h \
	src/tui/scenes/simulation.c src/tui/scenes/simulation.h src/tui/scenes/simulation_draw.c \
	src/tui/scenes/simulation_run.c src/tui/scenes/swing.c src/tui/scenes/swing.h \
	src/tui/scenes/walk.c \
	src/tui/terminal/decoder.c src/tui/terminal/decoder.h \
	src/tui/terminal/device.c src/tui/terminal/device.h \
	src/tui/terminal/input.c src/tui/terminal/input.h \
	src/tui/terminal/link.c src/tui/terminal/link.h \
	src/tui/terminal/modes.c src/tui/terminal/modes.h \
	src/tui/terminal/outbox.c src/tui/terminal/outbox.h \
	src/tui/terminal/painter.c src/tui/terminal/painter.h \
	src/tui/terminal/palette.c src/tui/terminal/palette.h \
	src/tui/terminal/seams.c src/tui/terminal/seams.h \
	src/tui/terminal/signals.c src/tui/terminal/signals.h

PLOT_FILES = \
	src/plot/bitmap.c src/plot/bitmap.h src/plot/canvas.c src/plot/canvas.h \
	src/plot/charts.c src/plot/charts.h src/plot/colour.h src/plot/curves.c src/plot/curves.h \
	src/plot/dots.c src/plot/dots.h src/plot/draw.c src/plot/draw.h \
	src/plot/export.c src/plot/export.h src/plot/glyphs.c src/plot/glyphs.h \
	src/plot/lettering.c src/plot/plot.c src/plot/plot.h src/plot/scale.c src/plot/scale.h \
	src/plot/charts/family.c src/plot/charts/family.h src/plot/charts/scan.c \
	src/plot/charts/theory.c src/plot/charts/theory.h \
	src/plot/export/axes.c src/plot/export/axes.h \
	src/plot/export/curves.c src/plot/export/curves.h \
	src/plot/export/files.c src/plot/export/files.h \
	src/plot/export/frame.c src/plot/export/frame.h \
	src/plot/export/gnuplot.c src/plot/export/gnuplot.h \
	src/plot/export/picture.c src/plot/export/picture.h \
	src/plot/export/script.c src/plot/export/script.h

ENGINE_FILES = \
	src/engine/chain.c src/engine/chain.h src/engine/ensemble.c src/engine/ensemble.h \
	src/engine/grid.c src/engine/grid.h src/engine/history.c src/engine/history.h \
	src/engine/list.c src/engine/list.h src/engine/range.c src/engine/range.h \
	src/engine/reader.c src/engine/reader.h src/engine/scan.c src/engine/scan.h \
	src/engine/setup.c src/engine/setup.h src/engine/survey.c src/engine/survey.h \
	src/engine/reader/choice.c src/engine/reader/choice.h \
	src/engine/reader/dialect.c src/engine/reader/dialect.h \
	src/engine/reader/fields.c src/engine/reader/fields.h \
	src/engine/reader/header.c src/engine/reader/header.h \
	src/engine/reader/layout.c src/engine/reader/layout.h \
	src/engine/reader/lines.c src/engine/reader/lines.h \
	src/engine/reader/number.c src/engine/reader/number.h \
	src/engine/reader/opening.c src/engine/reader/opening.h

MODEL_FILES = \
	src/model/cftp.c src/model/cftp.h src/model/cftp_law.c src/model/cftp_law.h \
	src/model/cftp_story.c src/model/cftp_trial.h src/model/integrate.c src/model/integrate.h \
	src/model/model.h src/model/models.c src/model/models.h \
	src/model/parameter.c src/model/parameter.h src/model/passage.c src/model/passage.h \
	src/model/settings.c src/model/settings.h \
	src/model/vector_maths.c src/model/vector_maths.h src/model/walk.c src/model/walk.h \
	src/model/walk_target.c src/model/walk_target.h src/model/walker.c src/model/walker.h \
	src/model/ising/cluster.c src/model/ising/cluster.h src/model/ising/coupling.h \
	src/model/ising/exact.c src/model/ising/exact.h \
	src/model/ising/growth.c src/model/ising/growth.h \
	src/model/ising/highlight.c src/model/ising/highlight.h \
	src/model/ising/ising.c src/model/ising/ising.h \
	src/model/ising/kaufman.c src/model/ising/kaufman.h \
	src/model/ising/lattice.c src/model/ising/lattice.h src/model/ising/layout.h \
	src/model/ising/perfect.c src/model/ising/perfect.h src/model/ising/planes.h \
	src/model/ising/random_cluster.c src/model/ising/rule.c src/model/ising/rule.h \
	src/model/ising/sandwich.c src/model/ising/search.c src/model/ising/search.h \
	src/model/ising/start.c src/model/ising/start.h \
	src/model/ising/sweeper.c src/model/ising/sweeper.h \
	src/model/ising/system.c src/model/ising/system.h \
	src/model/ising/tiles.c src/model/ising/tiles.h \
	src/model/ising/kernel/avx2.c src/model/ising/kernel/avx512.c \
	src/model/ising/kernel/baseline.c src/model/ising/kernel/body.h \
	src/model/ising/kernel/census.h src/model/ising/kernel/chance.h \
	src/model/ising/kernel/checkerboard.h src/model/ising/kernel/kernel.h \
	src/model/ising/kernel/neighbours.h src/model/ising/kernel/random.h \
	src/model/ising/kernel/rows.h src/model/ising/kernel/typewriter.h \
	src/model/ising/kernel/vector.h

STATS_FILES = \
	src/stats/analysis.c src/stats/analysis.h src/stats/diagnostics.c src/stats/diagnostics.h \
	src/stats/estimate.c src/stats/estimate.h src/stats/haar.c src/stats/haar.h \
	src/stats/histogram.c src/stats/histogram.h src/stats/influence.c src/stats/influence.h \
	src/stats/piece.c src/stats/piece.h src/stats/plateau.c src/stats/plateau.h \
	src/stats/record.c src/stats/record.h src/stats/rng.c src/stats/rng.h \
	src/stats/transient.c src/stats/transient.h

BASE_FILES = \
	src/base/clock.c src/base/clock.h src/base/cpu.c src/base/cpu.h \
	src/base/csv.c src/base/csv.h src/base/decimal.c src/base/decimal.h \
	src/base/error.c src/base/error.h src/base/memory.c src/base/memory.h \
	src/base/suggest.c src/base/suggest.h src/base/text.c src/base/text.h

## Lessons are built into the program, and installed as examples for teachers

LESSONS = \
	src/lessons/01-thermalisation.lesson src/lessons/02-step-size.lesson \
	src/lessons/03-naive-errors.lesson src/lessons/04-phase-transition.lesson \
	src/lessons/05-clusters.lesson src/lessons/06-finite-size.lesson \
	src/lessons/07-quenches.lesson src/lessons/08-antiferromagnet.lesson \
	src/lessons/09-bimodal.lesson src/lessons/10-coupling.lesson src/lessons/11-perfect.lesson \
	src/lessons/12-variance-reduction.lesson

lessonsdir = $(pkgdatadir)/lessons
dist_lessons_DATA = $(LESSONS)

shipped-lessons.c: src/lessons/embed.sh $(LESSONS) Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) src/lessons/embed.sh $(LESSONS)) >$@~ && mv $@~ $@

# Automake leaves folders behind, and these are ours alone.
uninstall-hook:
	-rmdir '$(DESTDIR)$(lessonsdir)' '$(DESTDIR)$(pkgdatadir)'

## Completions

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
bashcompletion_DATA = completions/ergodic
zshcompletion_DATA = completions/_ergodic

completions/ergodic: ergodic$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completions && ./ergodic completions bash >$@~ && mv $@~ $@

completions/_ergodic: ergodic$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) completions && ./ergodic completions zsh >$@~ && mv $@~ $@

## Tests: CK_RUN_SUITE=NAME make check runs one suite

check_PROGRAMS = tests/run-tests
TESTS = $(check_PROGRAMS)
TEST_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) -I$(srcdir)/tests \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
TEST_CFLAGS = $(DIALECT) -Wall -Wno-psabi

tests_run_tests_CPPFLAGS = $(TEST_CPPFLAGS)
tests_run_tests_CFLAGS = $(TEST_CFLAGS)
tests_run_tests_LDADD = $(LDADD) $(CHECK_LIBS)
tests_run_tests_SOURCES = \
	tests/base/csv_test.c tests/base/decimal_test.c \
	tests/cli/analyse_test.c tests/cli/completions_test.c tests/cli/lesson_test.c \
	tests/cli/manual_test.c tests/cli/options_test.c tests/cli/run_test.c \
	tests/cli/study_test.c \
	tests/engine/chain_test.c tests/engine/history_test.c tests/engine/list_test.c \
	tests/engine/reader_number_test.c tests/engine/reader_test.c tests/engine/scan_test.c \
	tests/model/cftp_test.c tests/model/integrate_test.c tests/model/passage_test.c \
	tests/model/vector_maths_test.c tests/model/walk_test.c \
	tests/model/ising/cluster_test.c tests/model/ising/exact_test.c \
	tests/model/ising/ising_test.c tests/model/ising/kernel_test.c \
	tests/model/ising/lattice_test.c tests/model/ising/perfect_test.c \
	tests/model/ising/plain.c tests/model/ising/plain.h \
	tests/model/ising/reference.c tests/model/ising/reference.h \
	tests/model/ising/search_test.c tests/model/ising/wide.c \
	tests/plot/charts_test.c tests/plot/draw_test.c tests/plot/export_test.c \
	tests/stats/analysis_test.c tests/stats/diagnostics_test.c tests/stats/histogram_test.c \
	tests/stats/plateau_test.c tests/stats/rng_test.c tests/stats/transient_test.c \
	tests/support/command.c tests/support/command.h \
	tests/support/coverage.c tests/support/coverage.h \
	tests/support/emulator.c tests/support/emulator.h \
	tests/support/remote.c tests/support/remote.h \
	tests/support/simulate.c tests/support/simulate.h \
	tests/support/suite.c tests/support/suite.h \
	tests/support/synthetic.c tests/support/synthetic.h \
	tests/support/table.c tests/support/table.h tests/support/tmux.c tests/support/tmux.h \
	tests/tui/decoder_test.c tests/tui/link_test.c tests/tui/manners_test.c \
	tests/tui/monkey_test.c tests/tui/palette_test.c tests/tui/seams_test.c \
	tests/tui/slider_test.c tests/tui/ssh_test.c tests/tui/terminal_test.c \
	tests/tui/terminals_test.c \
	tests/tui/scenes/ising_test.c tests/tui/scenes/lessons_test.c \
	tests/tui/scenes/models_test.c

installcheck-local:
	$(SHELL) $(srcdir)/tests/installed.sh '$(DESTDIR)$(bindir)/ergodic$(EXEEXT)'

C_FILES = $$(find $(srcdir)/src $(srcdir)/tests -name '*.[ch]')
CORES = $$(getconf _NPROCESSORS_ONLN)

lint:
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck $(srcdir)/bootstrap $$(find $(srcdir)/src $(srcdir)/tests -name '*.sh')
	printf '%s\n' $(C_FILES) | grep '\.c$$' | xargs -P $(CORES) -I {} \
		clang-tidy --quiet {} -- -std=c11 $(DEFS) -I. $(TEST_CPPFLAGS)

tests_fingerprint_SOURCES = tests/model/ising/fingerprint.c

# These need no library but libm.
SWEEP_FILES = $(tests_fingerprint_SOURCES) src/base/cpu.c src/base/memory.c src/stats/rng.c \
	src/model/ising/kernel/baseline.c src/model/ising/lattice.c src/model/ising/rule.c \
	src/model/ising/start.c src/model/ising/sweeper.c

check-aarch64: tests/fingerprint$(EXEEXT)
	aarch64-linux-gnu-gcc -O2 -static $(AM_CFLAGS) $(DEFS) -I$(srcdir)/src \
		-o tests/fingerprint-aarch64 $$(for file in $(SWEEP_FILES); do echo $(srcdir)/$$file; done) -lm
	tests/fingerprint >tests/fingerprint.txt
	qemu-aarch64 tests/fingerprint-aarch64 | diff tests/fingerprint.txt -
	@echo 'aarch64 gives the same lattices as this machine'

## Fuzzing, in a tree configured with CC=clang CFLAGS='-g -O1 -fsanitize=fuzzer-no-link,address,undefined'

FUZZERS = decoder lesson options reader
FUZZ_SECONDS = 60

fuzz: libergodic.a
	for name in $(FUZZERS); do \
		$(MKDIR_P) fuzz/$$name-corpus && \
		$(CC) $(TEST_CFLAGS) $(CFLAGS) -fsanitize=fuzzer $(DEFS) $(AM_CPPFLAGS) -o fuzz/$$name \
			$(srcdir)/tests/fuzz/$$name.c $(LDADD) $(LIBS) && \
		UBSAN_OPTIONS=halt_on_error=1 fuzz/$$name -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
			-dict=$(srcdir)/tests/fuzz/words.dict -artifact_prefix=fuzz/ fuzz/$$name-corpus || exit; \
	done

clean-local:
	rm -rf fuzz

## Benchmarks: ergodic-methods(7) describes them

EXTRA_PROGRAMS = tests/fingerprint tests/bench/coverage tests/bench/live tests/bench/speed \
	tests/bench/tau

tests_bench_speed_SOURCES = tests/bench/speed.c tests/bench/textbook.c tests/bench/textbook.h

tests_bench_coverage_SOURCES = tests/bench/coverage.c tests/support/coverage.c \
	tests/support/simulate.c
tests_bench_coverage_CPPFLAGS = $(TEST_CPPFLAGS)
tests_bench_coverage_CFLAGS = $(TEST_CFLAGS)
tests_bench_coverage_LDADD = $(tests_run_tests_LDADD)

tests_bench_tau_SOURCES = tests/bench/tau.c tests/support/synthetic.c
tests_bench_tau_CPPFLAGS = $(TEST_CPPFLAGS)
tests_bench_tau_CFLAGS = $(TEST_CFLAGS)

tests_bench_live_SOURCES = tests/bench/live.c tests/support/emulator.c tests/support/remote.c
tests_bench_live_CPPFLAGS = $(TEST_CPPFLAGS)
tests_bench_live_CFLAGS = $(TEST_CFLAGS)

bench: ergodic$(EXEEXT) tests/bench/speed$(EXEEXT)
	tests/bench/speed ./ergodic '$(ROWS)'

bench-analyse: ergodic$(EXEEXT)
	bash $(srcdir)/tests/bench/analyse.sh ./ergodic$(EXEEXT)

bench-coverage: tests/bench/coverage$(EXEEXT)
	tests/bench/coverage $(SEED)

bench-live: ergodic$(EXEEXT) tests/bench/live$(EXEEXT)
	PATH="$(abs_builddir):$$PATH" tests/bench/live $(PARTS)

bench-study: ergodic$(EXEEXT)
	LC_ALL=C $(srcdir)/tests/bench/study.sh ./ergodic$(EXEEXT)

bench-tau: tests/bench/tau$(EXEEXT)
	tests/bench/tau $(SEED)

.PHONY: lint check-aarch64 fuzz bench bench-analyse bench-coverage bench-live bench-study bench-tau

EXTRA_DIST = bootstrap .clang-format .clang-tidy src/README src/lessons/embed.sh \
	tests/bench/analyse.sh tests/bench/study.sh tests/fuzz tests/installed.sh tests/reference

CLEANFILES = $(EXTRA_PROGRAMS) shipped-lessons.c $(bashcompletion_DATA) $(zshcompletion_DATA) \
	tests/fingerprint-aarch64 tests/fingerprint.txt

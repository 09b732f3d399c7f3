WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wcast-qual -Wformat=2 \
	-Wno-format-nonliteral -Wundef -Wvla

AM_CPPFLAGS = -I$(srcdir)/src $(GSL_CFLAGS) $(CURSES_CFLAGS)
# Without fused multiply-adds a seed gives the same numbers on every processor.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno $(WARNINGS) $(WERROR)
LDADD = libergodic.a $(GSL_LIBS) $(CURSES_LIBS)

bin_PROGRAMS = ergodic
ergodic_SOURCES = src/main.c

noinst_LIBRARIES = libergodic.a
libergodic_a_SOURCES = \
	src/base/clock.c src/base/clock.h \
	src/base/cpu.c src/base/cpu.h \
	src/base/error.c src/base/error.h \
	src/base/memory.c src/base/memory.h \
	src/base/text.c src/base/text.h \
	src/stats/rng.c src/stats/rng.h

check_PROGRAMS = tests/run-tests
TESTS = $(check_PROGRAMS)
TEST_CPPFLAGS = $(AM_CPPFLAGS) $(CHECK_CFLAGS) -I$(srcdir)/tests \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_run_tests_CPPFLAGS = $(TEST_CPPFLAGS)
tests_run_tests_CFLAGS = -std=c11 -ffp-contract=off -Wall
tests_run_tests_LDADD = $(LDADD) $(CHECK_LIBS)
tests_run_tests_SOURCES = \
	tests/support/command.c tests/support/command.h \
	tests/support/suite.c tests/support/suite.h \
	tests/support/table.c tests/support/table.h

EXTRA_PROGRAMS =
EXTRA_DIST = bootstrap tests/reference
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)

C_FILES = $$(find $(srcdir)/src $(srcdir)/tests -name '*.[ch]')

.PHONY: lint
lint: $(BUILT_SOURCES)
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(C_FILES) | grep '\.c$$' | xargs -P 2 -I {} \
		clang-tidy --quiet {} -- -std=c11 $(DEFS) -I. $(TEST_CPPFLAGS)

include .parts/stats.am
include .parts/ising.am
include .parts/cluster.am
include .parts/models.am
include .parts/cli.am
include .parts/series.am
include .parts/terminal.am
include .parts/screen.am

#include "base/memory.h"
#include "model/ising/layout.h"
#include "plot/export.h"
#include "plot/export/frame.h"
#include "support/command.h"
#include "support/suite.h"
#include "support/table.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const char COMMAND[] = "ergodic run walk --seed 7";

#define assert_prints(command, expected)               \
    do {                                               \
        const char *printed = shell_ok("%s", command); \
        ck_assert_str_eq(printed, expected);           \
    } while (0)

static struct plot small_plot(const char *text)
{
    struct plot plot = plot_create(text, text, text);
    struct curve *curve = plot_add_curve(&plot, CURVE_LINE, COLOUR_FIRST, text);
    curve_add(curve, (struct point){1, 10});
    curve_add(curve, (struct point){2, NAN});
    curve = plot_add_curve(&plot, CURVE_POINTS, COLOUR_SECOND, "points");
    curve_add(curve, (struct point){3, 1.0 / 3, 0.25, true});
    return plot;
}

/* Frees the plot. Returns the files' names, or else why there are none. */
static struct text save(const char *folder, const char *name, struct plot plot)
{
    scratch_enter();
    const struct figure figure = {name, plot.title.chars, COMMAND, &plot, 1, 1};
    struct error error;
    struct text saved;
    struct saving *saving = export_figure(folder, &figure, &error);
    plot_free(&plot);
    return saving && export_finish(saving, &saved, &error) ? saved : text_of("%s", error.message);
}

static void assert_saves(const char *folder, const char *name, struct plot plot,
                         const char *outcome)
{
    const struct text saved = save(folder, name, plot);
    assert_contains(saved.chars, outcome);
}

START_TEST(saves_the_data_the_script_and_the_picture)
{
    assert_saves("a/b", "energy", small_plot("u"), "energy.csv, .gp, .png");
    assert_prints("cat a/b/energy.csv", "panel,curve,x,y,error,doubtful,label,x_axis,y_axis,title\n"
                                        "1,1,1,10,,0,u,u,u,u\n"
                                        "1,1,2,,,0,u,u,u,u\n"
                                        "1,2,3,0.3333333333333333,0.25,1,points,u,u,u\n");
    const char *script = file_read("a/b/energy.gp");
    assert_contains(script, COMMAND);
    shell_ok(
        "mv a/b moved && mv moved/energy.png first.png && (cd a && gnuplot ../moved/energy.gp) && "
        "cmp first.png moved/energy.png && rm moved/energy.png && "
        "cd moved && gnuplot energy.gp && cmp ../first.png energy.png");
}

START_TEST(draws_each_curve_from_its_own_rows)
{
    assert_saves(".", "f", small_plot("u"), "f.csv");
    assert_prints(
        "sed 's/^set multiplot/set table \"points\"/; /^unset multiplot/d' f.gp >table.gp && "
        "gnuplot table.gp && awk '$NF == \"i\" { $1 = $1; print }' points | uniq",
        "1 10 i\n3 0.333333 0.0833333 0.583333 i\n3 0.333333 i\n");
}

START_TEST(never_overwrites)
{
    file_write("f.png", "mine");
    shell_ok("ln -s elsewhere f-2.gp");
    assert_saves(".", "f", small_plot("u"), "f-3.csv, .gp, .png");
    assert_prints("cat f.png; LC_ALL=C ls", "minef-2.gp\nf-3.csv\nf-3.gp\nf-3.png\nf.png\n");
}

START_TEST(keeps_the_users_text_as_text)
{
    const char *text = "=x_1^2 `touch ran` @name it's 5% \\";
    assert_saves("-a `touch ran`", "../<a b", small_plot(text), "_.__a_b.csv, .gp, .png");
    const struct table *table = table_parse(shell_ok("cat ./-a*/*.csv"));
    const struct text defused = text_of("'%s", text);
    ck_assert_str_eq(table_text(table, 0, "label"), defused.chars);
    /* SVG shows the text as gnuplot understood it: two titles, two axes and the legend. */
    file_write("text", text);
    assert_prints(
        "cd ./-a* && sed 's/^set terminal.*/set terminal svg/' *.gp >svg && gnuplot svg && "
        "grep -a '<text' *.png | grep -c -F -f ../text; find .. -name ran",
        "5\n");
}

START_TEST(draws_degenerate_plots)
{
    static const double sizes[] = {0, 1e-300, -1, 1e300, NAN};
    static const char *const names[] = {"a_b", "5%", NULL};
    struct plot plots[COUNT_OF(sizes) * 2 + 1];
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        plots[i] = plot_create("", "", "");
        plots[i].x.logarithmic = plots[i].y.logarithmic = i % 2;
        plots[i].x.names = i == 0 ? names : NULL;
        for (int style = CURVE_LINE; i / 2 < COUNT_OF(sizes) && style <= CURVE_BAND; style++)
            curve_add(plot_add_curve(&plots[i], style, COLOUR_FIRST, "curve"),
                      (struct point){sizes[i / 2], sizes[i / 2], style % 2 ? INFINITY : 0});
    }
    struct error error;
    struct saving *saving = export_figure(
        scratch_enter(), &(struct figure){"f", NULL, COMMAND, plots, COUNT_OF(plots), 4}, &error);
    ck_assert_msg(saving && export_finish(saving, &(struct text){""}, &error), "%s", error.message);
    for (size_t i = 0; i < COUNT_OF(plots); i++)
        plot_free(&plots[i]);
}

START_TEST(keeps_the_legend_off_the_data)
{
    struct plot plot = plot_create("", "", "");
    struct curve *curve = plot_add_curve(&plot, CURVE_LINE, COLOUR_FIRST, "");
    curve_add(curve, (struct point){0, 0});
    curve_add(curve, (struct point){0.9, 1});
    curve_add(curve, (struct point){1, 1});
    struct frame frame = frame_around(&plot);
    ck_assert_str_eq(frame_place_legend(&plot, &frame, 0.3, 0.3), "top left");
    ck_assert_ptr_null(frame_place_legend(&plot, &frame, 0.8, 0.8));
    ck_assert_double_lt(frame.y.high, 1.1);
    ck_assert_ptr_nonnull(frame_place_legend(&plot, &frame, 0.99, 0.2));
    ck_assert_double_gt(frame.y.low + 0.8 * (frame.y.high - frame.y.low), 1);
    plot_free(&plot);
}

/* Each is what stands in for gnuplot, and the outcome. */
static const char *const STAND_INS[][2] = {
    {NULL, "f.csv, .gp"},
    {"echo noise; echo '  no fonts' >&2; exit 1", "gnuplot could not draw out/f.png: no fonts"},
    {"echo half >out/f.png", "gnuplot could not write all of out/f.png"}};

START_TEST(keeps_the_data_when_there_is_no_picture)
{
    scratch_enter();
    if (STAND_INS[_i][0]) {
        file_write("gnuplot", text_of("#!/bin/sh\n%s\n", STAND_INS[_i][0]).chars);
        shell_ok("chmod +x gnuplot");
    }
    char *path = duplicate(getenv("PATH"));
    setenv("PATH", scratch_enter(), 1);
    const struct text saved = save("out", "f", small_plot("u"));
    setenv("PATH", path, 1);
    free(path);
    assert_contains(saved.chars, STAND_INS[_i][1]);
    assert_prints("ls out", "f.csv\nf.gp\n");
}

START_TEST(leaves_nothing_after_a_failed_write)
{
    file_write("file", "");
    assert_saves("file", "f", small_plot("u"), "cannot write in file: Not a directory");
    assert_saves("file/deeper", "f", small_plot("u"), "cannot make the folder file/deeper");

    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, limit.rlim_max});
    const struct text saved = save("out", "f", small_plot("u"));
    struct lattice *lattice = lattice_create((struct size){256, 256});
    struct error error;
    struct saving *saving = export_lattice("out", "spins", COMMAND, lattice, &error);
    const bool lattice_saved = saving && export_finish(saving, &(struct text){""}, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    lattice_destroy(lattice);
    assert_contains(saved.chars, "cannot write out/f.gp: File too large");
    ck_assert(!lattice_saved);
    assert_contains(error.message, "cannot write out/spins.pbm: File too large");
    assert_prints("ls out", "");
}

START_TEST(saves_a_lattice)
{
    struct lattice *lattice = lattice_create((struct size){75, 2});
    lattice_set(lattice, 0, 0, true);
    lattice_set(lattice, 74, 1, true);
    struct error error;
    struct text saved;
    struct saving *saving = export_lattice(scratch_enter(), "spins", COMMAND, lattice, &error);
    lattice_destroy(lattice);
    ck_assert_ptr_nonnull(saving);
    while (!export_ready(saving))
        usleep(1000);
    ck_assert(export_finish(saving, &saved, &error));
    ck_assert_str_eq(saved.chars, "spins.pbm, .png");
    assert_prints("head -n 3 spins.pbm", "P4\n# ergodic run walk --seed 7\n75 2\n");
    assert_prints("tail -n +4 spins.pbm | od -An -v -tx1 | tr -d ' \\n'",
                  "8000000000000000000000000000000000000020");
    /* The middles of the dark sites, which are 13 pixels wide, with y upwards. */
    assert_prints(
        "gnuplot -e \"set table; plot 'spins.png' binary filetype=png every 13:13:6:6 "
        "with rgbimage\" | awk 'NF > 4 && !/#/ && $3 < 128 { print int($1 / 13), int($2 / 13) }'",
        "0 1\n74 0\n");
}

SUITE(export)
{
    tcase_add_test(tests, saves_the_data_the_script_and_the_picture);
    tcase_add_test(tests, draws_each_curve_from_its_own_rows);
    tcase_add_test(tests, never_overwrites);
    tcase_add_test(tests, keeps_the_users_text_as_text);
    tcase_add_test(tests, draws_degenerate_plots);
    tcase_add_test(tests, keeps_the_legend_off_the_data);
    tcase_add_loop_test(tests, keeps_the_data_when_there_is_no_picture, 0, COUNT_OF(STAND_INS));
    tcase_add_test(tests, leaves_nothing_after_a_failed_write);
    tcase_add_test(tests, saves_a_lattice);
}

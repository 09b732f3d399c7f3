/* Times `ergodic run --threads 1` beside the textbook's loops.
 *
 *     speed PROGRAM [WORD]     runs the rows that contain WORD
 *
 * A time is the processor time of the whole command, start-up and analysis included, and is the
 * best of a few runs. The textbook is timed between them, so that a ratio survives a drift. */
#include "base/cpu.h"
#include "base/memory.h"
#include "base/text.h"
#include "textbook.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPEATS = 3 };

struct row {
    const char *arguments;
    double sites; /* units of work in a step */
    enum textbook textbook;
    double textbook_units; /* that are set against one of ours */
    double target;         /* the least ratio that is aimed at, or 0 */
};

struct outcome {
    double nanoseconds, megabytes;
};

static const char *program, *filter = "";

static void give_up(const char *command)
{
    fprintf(stderr, "speed: failed: %s\n", command);
    exit(EXIT_FAILURE);
}

/* The number in the field that follows `marker`. */
static double field_after(const char *csv, const char *marker)
{
    const char *found = strstr(csv, marker);
    return found ? strtod(found + strlen(marker), NULL) : NAN;
}

static struct outcome run(struct row row)
{
    const struct text command =
        text_of("exec \"$0\" run %s --threads 1 --seed 987654321 --format csv", row.arguments);
    FILE *output = tmpfile();
    const pid_t child = output ? fork() : -1;
    if (child == 0) {
        dup2(fileno(output), STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command.chars, program, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        give_up(command.chars);

    char csv[4096] = "";
    rewind(output);
    if (fread(csv, 1, sizeof csv - 1, output) == 0)
        give_up(command.chars);
    fclose(output);
    double units = row.sites * field_after(csv, ",987654321,"); /* the steps follow the seed */
    if (strstr(row.arguments, "wolff"))
        units *= field_after(csv, ",cluster_size,");
    const double microseconds = 1e6 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                                (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    return (struct outcome){1e3 * microseconds / units, (double)usage.ru_maxrss / 1024};
}

static void report(struct row row)
{
    if (!strstr(row.arguments, filter))
        return;
    struct outcome best = {INFINITY, 0};
    double textbook = INFINITY;
    for (int repeat = 0; repeat < (row.target > 0 ? REPEATS : 1); repeat++) {
        const struct outcome outcome = run(row);
        best.nanoseconds = fmin(best.nanoseconds, outcome.nanoseconds);
        best.megabytes = fmax(best.megabytes, outcome.megabytes);
        textbook = fmin(textbook, textbook_nanoseconds(row.textbook));
    }
    const double ratio = textbook * row.textbook_units / best.nanoseconds;
    printf("%-50s %9.3g %8.1f %7.1f %6.1f", row.arguments, best.nanoseconds, textbook, ratio,
           best.megabytes);
    if (row.target > 0)
        printf(" %6.1f %s", row.target, ratio >= row.target ? "met" : "MISSED");
    putchar('\n');
    fflush(stdout);
}

static void report_ising(int width, int height, const char *options, double target)
{
    const bool clusters = strstr(options, "wolff") || strstr(options, "swendsen");
    const struct text arguments = text_of("ising --size %dx%d %s", width, height, options);
    report((struct row){arguments.chars, (double)width * height,
                        clusters ? TEXTBOOK_WOLFF : TEXTBOOK_METROPOLIS, 1, target});
}

static double metropolis_target(int width, int height)
{
    if (width % 2 || height % 2)
        return width >= 33 ? 4 : 0;
    if (width >= 1024 && height >= 1024)
        return cpu_instruction_set() == ISA_AVX512 ? 112 : 56;
    return width * height >= 64 * 64 || width == 32 ? 42 : 0;
}

static void report_single_site(void)
{
    static const int sizes[][2] = {
        {8, 8},       {16, 16},     {20, 20},     {32, 32},     {64, 64},
        {66, 66},     {100, 44},    {2, 2048},    {130, 130},   {256, 256},
        {1000, 1000}, {1024, 1024}, {4096, 4096}, {8190, 8190}, {8192, 8192},
        {9, 9},       {33, 17},     {255, 255},   {8191, 8191},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        report_ising(sizes[i][0], sizes[i][1], "--temp tc",
                     metropolis_target(sizes[i][0], sizes[i][1]));

    for (int side = 32; side <= 1024; side *= 32) {
        report_ising(side, side, "--temp 1", 0);
        report_ising(side, side, "--temp 6", 0);
        report_ising(side, side, "--g -1", 0);
        report_ising(side, side, "--field 0.1", metropolis_target(side, side) / 2);
        report_ising(side, side, "--algorithm heatbath", metropolis_target(side, side) / 2);
        report_ising(side, side, "--order typewriter", 4);
        report_ising(side, side, "--order random", 0);
    }
}

static void report_clusters(void)
{
    static const struct {
        const char *name;
        double target;
    } algorithms[] = {{"wolff", 3.6}, {"swendsen-wang", 5.6}};
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        const char *name = algorithms[i].name;
        for (int side = 32; side <= 2048; side *= 8)
            report_ising(side, side, text_of("--algorithm %s", name).chars,
                         side == 256 ? algorithms[i].target : 0);
        report_ising(256, 256, text_of("--algorithm %s --temp 1", name).chars, 0);
        report_ising(256, 256, text_of("--algorithm %s --temp 6", name).chars, 0);
    }
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fputs("usage: speed PROGRAM [WORD]\n", stderr);
        return 2;
    }
    program = argv[1];
    if (argc == 3)
        filter = argv[2];
    printf("Instruction set: %s. Nanoseconds an attempt; for Wolff a flipped spin, for\n"
           "Swendsen-Wang a site, for the walker a step, and for perfect a sample, which is set\n"
           "against 620,000 of the textbook's Wolff flips.\n\n",
           instruction_set_names[cpu_instruction_set()]);
    printf("%-50s %9s %8s %7s %6s %6s\n", "ergodic run", "ours", "textbook", "ratio", "MB",
           "target");
    report_single_site();
    report_clusters();
    report((struct row){"walk", 1, TEXTBOOK_WALK, 1, 3});
    report((struct row){"perfect --size 64", 1, TEXTBOOK_WOLFF, 620000, 1});
    return EXIT_SUCCESS;
}

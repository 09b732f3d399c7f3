/* How the live screen answers, and what it costs, at 200x50 behind simulated links.
 *
 *     bench-live [PART...]      link, local, cost, rate, memory; all of them by default
 *
 * LINK_SECONDS and MEMORY_SECONDS set the lengths of the two long runs. */
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/remote.h"

#include <ctype.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 200, HEIGHT = 50, MOST_PRESSES = 20 };

static const struct connection LOCAL = {0}, DISTANT = {.delay = 0.05},
                               SLOW = {.rate = 256000 / 8.0, .delay = 0.05};

/* Every cell of the lattice is new in every frame. */
static const char BUSIEST[] = "ising --temp 10 --speed 1000";

static const char *const scenes[] = {"ising", "walk", "cftp", "perfect", "integrate"};

static const char *const heavy_scenes[] = {
    "ising --size 8192",
    "ising --size 8191 --order random",
    "ising --size 8192 --algorithm wolff --start cold",
    "ising --size 8192 --algorithm swendsen-wang",
    "perfect --size 512",
    "ising --temp 1.5:3.5:0.1 --size 8,16,32",
    "ising --size 2048 --versus start=cold",
};

static double setting(const char *name, double otherwise)
{
    const char *value = getenv(name);
    return value ? strtod(value, NULL) : otherwise;
}

static struct remote *launch(struct connection connection, const char *options)
{
    return remote_start(WIDTH, HEIGHT, connection, text_of("exec ergodic %s", options).chars);
}

static double await(struct remote *remote, const char *text, bool shown)
{
    const double seconds = remote_await(remote, text, shown);
    if (isinf(seconds)) {
        fprintf(stderr, "bench-live: waited in vain about '%s'\n%s\n", text, remote->last_words);
        exit(EXIT_FAILURE);
    }
    return seconds;
}

static struct remote *start(struct connection connection, const char *options)
{
    struct remote *remote = launch(connection, options);
    await(remote, "Ising", true);
    return remote;
}

static double number_from(const char *command)
{
    char line[64] = "";
    FILE *output = popen(command, "r");
    const bool answered = output && fgets(line, sizeof line, output);
    return output && pclose(output) == 0 && answered ? strtod(line, NULL) : NAN;
}

static double megabytes(const struct remote *remote)
{
    return number_from(text_of("ps -o rss= -p %d", (int)remote->process).chars) / 1024;
}

static double cpu_seconds(const struct remote *remote)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(remote->process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return NAN;
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static double cpu_percent(struct remote *remote, double seconds)
{
    const double before = cpu_seconds(remote);
    remote_run(remote, seconds);
    return 100 * (cpu_seconds(remote) - before) / seconds;
}

/* Two keys, of which the first brings a text to the screen and the second takes it away. */
struct toggle {
    const char *name, *on, *off, *text;
};

static const struct toggle PAUSE = {"pause", " ", " ", "paused"};
static const struct toggle toggles[] = {
    {"slider", "\033[C", "\033[D", "10.000"},
    {"help", "?", "?", "F10"},
    {"scene", "1", "2", "sweeps/s"},
    {"its plots", "1", "2", "binning of energy"},
};

/* Prints the median and the worst time from a key to the end of the frame that answers it. */
static void print_latency(struct remote *remote, struct toggle toggle, int presses, double rest)
{
    double times[MOST_PRESSES];
    for (int i = 0; i < presses; i++) {
        const bool shown = strstr(remote->emulator.screen, toggle.text);
        /* Uneven rests let the keys fall at every phase of a frame. */
        remote_run(remote, rest * (1 + fmod(0.618 * i, 1)));
        remote_type(remote, shown ? toggle.off : toggle.on);
        times[i] = 1000 * await(remote, toggle.text, !shown);
    }
    const double worst = gsl_stats_max(times, 1, presses);
    printf(" %7.0f %7.0f", gsl_stats_median(times, 1, presses), worst);
}

static void print_link_latencies(struct remote *remote, const char *when)
{
    for (size_t i = 0; i < COUNT_OF(toggles); i++) {
        printf("%-10s %-20s", toggles[i].name, when);
        print_latency(remote, toggles[i], 10, 0.3);
        await(remote, "binning of energy", true); /* the next row begins from a whole screen */
        putchar('\n');
    }
}

static void measure_link(void)
{
    printf("\n%-31s %7s %7s\n", "256 kbit/s, 100 ms: key, in ms", "median", "worst");
    struct remote *remote = start(SLOW, BUSIEST);
    const double begun = clock_now(), later = setting("LINK_SECONDS", 60);
    remote_run(remote, 0.7);
    print_link_latencies(remote, "from the 1st second");
    remote_run(remote, begun + later - clock_now());
    print_link_latencies(remote, text_of("after %.0f s", later).chars);
    size_t written = remote->written;
    remote_run(remote, 5);
    printf("link in use: %.0f%%\n", 100 * (double)(remote->written - written) / (5 * SLOW.rate));
    remote_hang_up(remote);

    remote = start(DISTANT, BUSIEST);
    remote_run(remote, 2);
    const long frames = remote->queries;
    written = remote->written;
    remote_run(remote, 5);
    printf("fast link, 100 ms: %.1f frames a second of %.0f bytes%s\n",
           (double)(remote->queries - frames) / 5,
           (double)(remote->written - written) / (double)(remote->queries - frames),
           strstr(remote->emulator.screen, "slow link") ? ", held back" : "");
    remote_hang_up(remote);
}

static void print_local_latency(const char *options)
{
    struct remote *remote = launch(LOCAL, options);
    printf("%-62s %7.0f", options, 1000 * await(remote, "Ising", true));
    print_latency(remote, PAUSE, MOST_PRESSES, 0.07);
    putchar('\n');
    remote_hang_up(remote);
}

static void measure_local(void)
{
    printf("\n%-62s %7s %7s %7s\n", "Local: first frame and key, in ms", "first", "median",
           "worst");
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        print_local_latency(scenes[i]);
        print_local_latency(text_of("%s --speed max", scenes[i]).chars);
    }
    for (size_t i = 0; i < COUNT_OF(heavy_scenes); i++)
        print_local_latency(text_of("%s --speed max", heavy_scenes[i]).chars);
}

static void measure_cost(void)
{
    printf("\n%-12s %8s %6s %14s %13s\n", "Defaults", "% core", "MB", "paused % core",
           "paused bytes");
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        struct remote *remote = start(LOCAL, scenes[i]);
        remote_run(remote, 1);
        printf("%-12s %8.1f", scenes[i], cpu_percent(remote, 6));
        printf(" %6.1f", megabytes(remote));
        remote_type(remote, PAUSE.on);
        await(remote, PAUSE.text, true);
        remote_run(remote, 0.5);
        const size_t written = remote->written;
        printf(" %14.3f", cpu_percent(remote, 2));
        printf(" %13zu\n", remote->written - written);
        remote_hang_up(remote);
    }
}

/* The count of steps, which ends the top line. */
static double steps_shown(struct remote *remote)
{
    remote_type(remote, PAUSE.on);
    await(remote, PAUSE.text, true);
    const char *line = remote->emulator.screen, *at = strchr(line, '\n');
    while (at > line && !isdigit((unsigned char)*at))
        at--;
    double steps = 0, place = 1;
    for (; at > line && *at != ' '; at--) {
        steps += *at == ',' ? 0 : place * (*at - '0');
        place *= *at == ',' ? 1 : 10;
    }
    remote_type(remote, PAUSE.off);
    return steps;
}

static void measure_rate(void)
{
    static const char *const runs[] = {"ising --size 32",
                                       "ising --size 256",
                                       "ising --size 1024",
                                       "ising --size 4096",
                                       "ising --size 256 --algorithm wolff",
                                       "walk",
                                       "cftp",
                                       "perfect --size 32"};
    printf("\n%-36s %12s %12s %7s\n", "Steps a CPU second", "live", "run", "ratio");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const char *start_option = strstr(runs[i], "ising") ? "--start hot" : "";
        struct remote *remote = start(LOCAL, text_of("%s --speed max", runs[i]).chars);
        remote_run(remote, 4);
        const double steps = steps_shown(remote), live_rate = steps / cpu_seconds(remote);
        remote_hang_up(remote);

        remote = launch(
            LOCAL,
            text_of("run %s %s --threads 1 --steps %.0f", runs[i], start_option, steps).chars);
        remote_drain(remote);
        const double run_rate = steps / cpu_seconds(remote);
        const bool succeeded = remote_finish(remote) == 0;
        printf("%-36s %12.4g %12.4g %6.0f%%\n", runs[i], live_rate, run_rate,
               succeeded ? 100 * live_rate / run_rate : NAN);
    }
}

static void measure_memory(void)
{
    const double seconds = setting("MEMORY_SECONDS", 30);
    printf("\nMB flat out, at each fifth of %.0f s\n", seconds);
    struct remote *remotes[COUNT_OF(scenes)];
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        remotes[i] = start(LOCAL, text_of("%s --speed max", scenes[i]).chars);
        printf("%10s", scenes[i]);
    }
    const double begun = clock_now();
    for (int fifth = 1; fifth <= 5; fifth++) {
        for (size_t turn = 0; clock_now() < begun + seconds * fifth / 5; turn++)
            remote_run(remotes[turn % COUNT_OF(scenes)], 0.005);
        putchar('\n');
        for (size_t i = 0; i < COUNT_OF(scenes); i++)
            printf("%10.1f", megabytes(remotes[i]));
    }
    putchar('\n');
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        remote_hang_up(remotes[i]);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*measure)(void);
    } parts[] = {{"link", measure_link},
                 {"local", measure_local},
                 {"cost", measure_cost},
                 {"rate", measure_rate},
                 {"memory", measure_memory}};
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bool wanted = argc == 1;
        for (int argument = 1; argument < argc; argument++)
            wanted |= strcmp(argv[argument], parts[i].name) == 0;
        if (wanted)
            parts[i].measure();
    }
    return EXIT_SUCCESS;
}

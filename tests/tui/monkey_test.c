/* Random keys, mouse reports, broken sequences and sizes, thrown at every scene.
 * ERGODIC_MONKEY_SEED gives another stream of them. */
#include "support/suite.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/command.h"
#include "support/remote.h"

#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdlib.h>

enum { ACTIONS = 400 };

static const char *const scenes[] = {
    "ergodic ising",
    "ergodic ising --algorithm wolff --size 24x10 --speed max",
    "ergodic walk",
    "ergodic passage",
    "ergodic cftp",
    "ergodic perfect",
    "ergodic integrate",
    "ergodic lesson",
    "ergodic lesson $(ergodic lesson --list | sed 's/ .*//;q')",
    "ergodic ising --temp 1.5:3.5:0.5 --size 4,8",
    "ergodic walk --delta 0.1:100:x10",
    "ergodic ising --versus start=cold",
    "LC_ALL=C ergodic walk --versus delta=0.1",
    "awk 'BEGIN { for (;;) print rand(), i++ }' 2>/dev/null | ergodic analyse --live",
};

static const char *const keys[] = {
    "\033[A",    "\033[B",    "\033[B",    "\033[C",    "\033[C",   "\033[D",  "\033OD",
    "\033[1;2A", "\033[1;2B", "\033[1;2C", "\033[1;2D", "\033[5~",  "\033[6~", "\033[H",
    "\033[F",    "\033[Z",    "\033OP",    "\033",      "\033\033", "\r",      "\t",
    "\177",      "\f",        "δ",         "漢",
};

static const char *const values[] = {"0",
                                     "1",
                                     "2",
                                     "3",
                                     "-1",
                                     "0.5",
                                     "17",
                                     "64",
                                     "tc",
                                     "nan",
                                     "inf",
                                     "1e300",
                                     "1e-300",
                                     "3x100",
                                     "",
                                     "1:3",
                                     "1,2",
                                     "%s%n",
                                     "99999999999999999999999999999999999999999"};

static const char *const fragments[] = {
    "\033[",
    "\033[<",
    "\033[<0;",
    "\033[0",
    "\033[0n",
    "\033O",
    "\033[M",
    "\033]0;",
    "\033P",
    "\033\\",
    ";",
    "M",
    "m",
    "\xe2\x96",
    "\xff",
    "\033[<0;0;0M",
    "\033[<32;99999999999;-1M",
};

static int below(gsl_rng *rng, size_t limit)
{
    return (int)gsl_rng_uniform_int(rng, limit);
}

#define ANY(array) (array)[below(rng, COUNT_OF(array))]

static struct text mouse_gesture(gsl_rng *rng, const struct emulator *screen)
{
    static const int buttons[] = {0, 0, 0, 2, 1, 64, 65};
    const int button = ANY(buttons), reports = 1 + below(rng, 4);
    struct text gesture = {""};
    for (int i = 0; i < reports; i++) {
        const int x = 1 + below(rng, screen->width + 3), y = 1 + below(rng, screen->height + 2);
        const bool last = i == 3;
        text_append(&gesture, "\033[<%d;%d;%d%c", i && !last && button < 64 ? button + 32 : button,
                    x, y, last ? 'm' : 'M');
    }
    return gesture;
}

static void act(gsl_rng *rng, struct remote *remote, bool may_leave_scene)
{
    /* Keys that would quit are left out. */
    const char *const letters = "123456789 .+-=rzofsvaecg?hjklnpbxiw[]<>,0";
    const int first_letter = may_leave_scene ? 0 : 9;
    const int choice = below(rng, 20);
    if (choice < 6) {
        remote_send(remote, letters + first_letter + below(rng, strlen(letters + first_letter)), 1);
    } else if (choice < 12) {
        const char *key = ANY(keys);
        remote_type(remote, may_leave_scene || (*key != '\t' && !strchr(key, 'Z')) ? key : "\033");
    } else if (choice < 15) {
        remote_type(remote, mouse_gesture(rng, &remote->emulator).chars);
    } else if (choice < 16) {
        remote_type(remote, text_of("\r%s\r", ANY(values)).chars);
    } else if (choice < 18) {
        remote_type(remote, ANY(fragments));
    } else {
        const int width = 1 + below(rng, choice == 18 ? 90 : 250);
        remote_resize(remote, width, 1 + below(rng, choice == 18 ? 28 : 70));
    }
}

/* Gives the program a chance to draw, without waiting long for input that changes nothing. */
static void let_it_draw(struct remote *remote)
{
    const long frames = remote->emulator.frames;
    for (int i = 0; i < 5 && remote->emulator.frames == frames; i++)
        remote_run(remote, 0.002);
}

START_TEST(survives_and_still_answers)
{
    const char *chosen_seed = getenv("ERGODIC_MONKEY_SEED");
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, (chosen_seed ? strtoul(chosen_seed, NULL, 10) : 1) * 100 + _i);
    scratch_enter();
    struct remote *remote =
        remote_start(100, 30, (struct connection){0}, text_of("%s 2>errors", scenes[_i]).chars);
    ck_assert_msg(isfinite(remote_await(remote, "\n", true)), "%.3000s", file_read("errors"));
    for (int i = 0; i < ACTIONS && !remote->ended; i++) {
        act(rng, remote, i > ACTIONS * 3 / 4);
        let_it_draw(remote);
    }
    gsl_rng_free(rng);
    const bool survived = !remote->ended;

    /* The bell ends any control string, and Esc any sequence and anything that is being typed. */
    remote_type(remote, "\007\033\033\033\033q");
    const int status = remote_finish(remote);
    const char *errors = file_read("errors");
    ck_assert_msg(survived && status == 0 && !*errors, "%s: status %d: %.3000s", scenes[_i], status,
                  errors);
}

SUITE(monkey)
{
    tcase_add_loop_test(tests, survives_and_still_answers, 0, COUNT_OF(scenes));
}

#include "cli/options.h"

#include "base/memory.h"
#include "cli/lesson_line.h"
#include "model/ising/ising.h"
#include "model/models.h"
#include "support/command.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>

static bool parse(struct invocation *invocation, const char *line, struct error *error)
{
    static struct line_words words; /* which the invocation borrows */
    line_words_free(&words);
    words = line_split(line);
    return invocation_parse(invocation, FROM_SHELL, words.items, words.count, error);
}

static struct invocation parsed(const char *line)
{
    struct invocation invocation;
    struct error error;
    if (!parse(&invocation, line, &error))
        ck_abort_msg("%s: %s", line, error.message);
    return invocation;
}

START_TEST(nothing_opens_the_ising_screen)
{
    struct invocation invocation = parsed("");
    ck_assert_int_eq(invocation.command, COMMAND_LIVE);
    ck_assert_ptr_eq(invocation.setup.grid.model, &ising_model);
    ck_assert(!invocation.setup.seed_given && invocation.setup.grid.seeds[0] < 1000000000);
    ck_assert(invocation.display.mouse && invocation.display.glyphs == GLYPHS_COUNT);
    ck_assert_double_eq(invocation.display.fps, 30);
    invocation_free(&invocation);
}

START_TEST(display_options_reach_the_screen)
{
    struct invocation invocation = parsed("--no-mouse --ascii walk --fps 12.5");
    ck_assert_str_eq(invocation.setup.grid.model->name, "walk");
    ck_assert(!invocation.display.mouse && invocation.display.glyphs == GLYPHS_ASCII);
    ck_assert_double_eq(invocation.display.fps, 12.5);
    invocation_free(&invocation);
}

START_TEST(analyse_gathers_its_columns)
{
    struct invocation invocation = parsed("analyse --column a --levels --column=2,3 -- --odd");
    ck_assert_str_eq(invocation.operand, "--odd");
    ck_assert(invocation.levels && invocation.column_count == 2);
    ck_assert_str_eq(invocation.columns[1], "2,3");
    invocation_free(&invocation);
}

/* Each with the command that it is repeated by. */
static const char *const understood[][2] = {
    {"--g -1 --field=-.5 --seed 3", "ising --g -1 --field -0.5 --seed 3"},
    {"run --steps 1e6 walk --seed=1:9 --discard 2.5e3",
     "run walk --seed 1:9 --steps 1000000 --discard 2500"},
    {"--temp 1 --temp 2 --seed 0 --discard 5 --discard auto", "ising --temp 2 --seed 0"},
    {"--temp 1.5:3.5:0.1 --size 8,16 --seed 1 --view tau --observable binder",
     "ising --temp 1.5:3.5:0.1 --size 8,16 --seed 1 --observable binder --view tau"},
    {"--versus temp=tc --g 0 --seed 1 --speed max",
     "ising --g 0 --seed 1 --speed max --versus temp=0"},
    {"walk --lambda 2 --versus target=exponential --seed 1",
     "walk --lambda 2 --seed 1 --versus target=exponential"},
    {"--swing field=1:-1 --speed 0.5 --seed 1", "ising --seed 1 --speed 0.5 --swing field=-1:1"},
    {"--swing temp --seed 1", "ising --seed 1 --swing temp"},
    {"passage --seed 1", "passage --seed 1"},
    {"cftp --walls bounce --seed 1", "cftp --walls bounce --seed 1"},
};

START_TEST(commands_are_understood_and_repeated)
{
    for (size_t form = 0; form < 2; form++) {
        struct invocation invocation = parsed(understood[_i][form]);
        char *command = setup_command(&invocation.setup);
        ck_assert_str_eq(command + strlen("ergodic "), understood[_i][1]);
        free(command);
        invocation_free(&invocation);
    }
}

START_TEST(a_repeating_command_leaves_out_what_would_be_refused)
{
    struct invocation invocation = parsed("--order random --seed 1");
    grid_set(&invocation.setup.grid, ISING_ALGORITHM, &(union value){.integer = ISING_WOLFF}, 1);
    char *command = setup_command(&invocation.setup);
    ck_assert_str_eq(command, "ergodic ising --algorithm wolff --seed 1");
    free(command);
    invocation_free(&invocation);
}

static const char *const refused[][2] = {
    {"rnu ising", "did you mean run?"},
    {"analyze", "did you mean analyse?"},
    {"run isign", "did you mean ising?"},
    {"run", "needs a model"},
    {"study", "needs a folder"},
    {"run ising --tmep 2", "did you mean --temp?"},
    {"--temperature 2", "did you mean --temp?"},
    {"-size 2", "did you mean --size?"},
    {"--zzzz", "try 'ergodic ising --help'"},
    {"--algorithm wolf", "did you mean wolff?"},
    {"--view histogarm", "did you mean histogram?"},
    {"--observable enrgy", "did you mean energy?"},
    {"run ising --observable cluster_size", "acceptance, not 'cluster_size'"},
    {"run ising --delta 2", "for 'ergodic run walk'"},
    {"run ising --speed 2", "for the live screen"},
    {"run ising 2", "unexpected '2'"},
    {"--temp --size 8", "--temp needs a value"},
    {"--seed", "--seed needs a value"},
    {"--ascii=yes", "takes no value"},
    {"--temp NaN", "from 0 to"},
    {"--size 8193", "from 2 to 8192"},
    {"--steps 0", "from 1 to 1e18"},
    {"--steps 1000000000000000001", "from 1 to 1e18"},
    {"--steps 1.5", "whole number"},
    {"--threads 0", "from 1 to 1024"},
    {"--speed 0", "or max"},
    {"--fps inf", "from 1 to 240"},
    {"run walk --steps 10 --discard 10", "leaves nothing"},
    {"run walk --discard 1e17", "leaves nothing"},
    {"run walk --steps 1e18", "years"},
    {"run walk --shard 0/2", "K from 1 to N"},
    {"run walk --shard 3/2", "K from 1 to N"},
    {"run walk --shard 2", "K from 1 to N"},
    {"run walk --format json", "table, csv"},
    {"run walk --view histogram", "cannot plot"},
    {"run walk --delta 1,2 --series s", "one combination"},
    {"run walk --lambda 2", "no effect with --target normal; it is for exponential"},
    {"run ising --temp 0:1:0.001 --g 0:1:0.001", "more than 1,000,000"},
    {"run ising --temp 1:1000 --seed 1:1001", "more than 1,000,000"},
    {"run perfect --g 1,-1 --size 5", "at --g -1: "},
    {"--temp 1:1001", "the 1,000 combinations"},
    {"--temp 1,2 --versus g=2", "not a list"},
    {"--seed 1,2 --swing g", "not a list"},
    {"--view tau", "for a scan"},
    {"--series -", "standard output"},
    {"--versus temp", "NAME=VALUE"},
    {"--versus strat=hot", "did you mean start?"},
    {"--versus temp=-1", "--versus: --temp takes"},
    {"perfect --size 5 --versus g=-1", "--versus: "},
    {"walk --versus lambda=2", "no effect"},
    {"--swing size", "one of temp, g, field"},
    {"--swing temp=1", "LOW:HIGH"},
    {"--swing temp=1:1", "different ends"},
    {"cftp --swing states", "has none"},
    {"analyse --live --levels", "prints nothing"},
    {"study here --seed 1,2", "one --seed"},
    {"lesson --list clusters", "takes no"},
};

START_TEST(mistakes_are_named)
{
    struct invocation invocation;
    struct error error;
    ck_assert_msg(!parse(&invocation, refused[_i][0], &error), "accepted: %s", refused[_i][0]);
    assert_contains(error.message, refused[_i][1]);
    ck_assert_int_eq(error.fault, FAULT_INPUT);
    invocation_free(&invocation);
}

START_TEST(a_mistake_is_one_printable_line_and_status_2)
{
    const struct output output = shell("ergodic run ising --temp \"$(printf 'a\\033[2J\\nb')\"");
    ck_assert_int_eq(output.status, 2);
    ck_assert_str_eq(output.out, "");
    assert_contains(output.err, "not 'a?[2J?b'\n");
}

static const char *help_of(const char *words)
{
    const char *help = shell_ok("ergodic %s --nonsense --help", words);
    for (const char *line = help; *line; line += strcspn(line, "\n") + 1)
        ck_assert_msg(strcspn(line, "\n") < 80, "too long: %.100s", line);
    return help;
}

START_TEST(help_names_every_option)
{
    for (enum command command = COMMAND_LIVE; command < COMMAND_COUNT; command++) {
        const char *help = help_of(commands[command].name);
        for (const struct option_entry *option = options; option->name; option++)
            if (option_suits(option, command))
                assert_contains(help, text_of("\n  --%s ", option->name).chars);
    }
    for (const struct model *const *model = models; *model; model++) {
        const char *help = help_of((*model)->name);
        for (size_t i = 0; i < (*model)->parameter_count; i++)
            assert_contains(help, text_of("\n  --%s ", (*model)->parameters[i].name).chars);
    }
    const char *version = shell_ok("ergodic --version");
    assert_contains(version, "ergodic 1.");
}

SUITE(options)
{
    tcase_add_test(tests, nothing_opens_the_ising_screen);
    tcase_add_test(tests, display_options_reach_the_screen);
    tcase_add_test(tests, analyse_gathers_its_columns);
    tcase_add_loop_test(tests, commands_are_understood_and_repeated, 0, COUNT_OF(understood));
    tcase_add_test(tests, a_repeating_command_leaves_out_what_would_be_refused);
    tcase_add_loop_test(tests, mistakes_are_named, 0, COUNT_OF(refused));
    tcase_add_test(tests, a_mistake_is_one_printable_line_and_status_2);
    tcase_add_test(tests, help_names_every_option);
}

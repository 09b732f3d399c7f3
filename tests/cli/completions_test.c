#include "base/memory.h"
#include "base/text.h"
#include "support/suite.h"
#include "support/tmux.h"

static const char *const shells[][2] = {
    {"bash --norc", "source <(ergodic completions bash)"},
    {"zsh -f", "autoload compinit; compinit -u -D; source <(ergodic completions zsh)"},
    {"zsh -f", "ergodic completions zsh >_ergodic; fpath=($PWD $fpath); autoload compinit; "
               "compinit -u -D"},
};

/* What is typed before Tab, and what the line then begins with. */
static const char *const completions[][2] = {
    {"an", "analyse"},
    {"run int", "run integrate"},
    {"--alg", "--algorithm"},
    {"walk --del", "walk --delta"},
    {"run walk --sh", "run walk --shard"},
    {"--ascii walk --target ex", "--ascii walk --target exponential"},
    {"--temp 2 --algorithm=sw", "--temp 2 --algorithm=swendsen-wang"},
    {"run cftp --method past,im", "run cftp --method past,impatient"},
    {"--observable clu", "--observable cluster_size"},
    {"--versus sta", "--versus start="},
    {"study here --order ty", "study here --order typewriter"},
    {"lesson therm", "lesson thermalisation"},
    {"lesson --glyphs bl", "lesson --glyphs blocks"},
    {"analyse my-d", "analyse my-data.txt"},
    {"run walk --plot my-", "run walk --plot my-folder/"},
};

START_TEST(tab_completes)
{
    shell_ok("touch my-data.txt; mkdir my-folder");
    tmux_start(100, 24, "HOME=$PWD PS1='> ' %s -i 2>&1", shells[_i][0]);
    tmux_wait_for(">");
    tmux_type(text_of("%s; echo $((6 * 7))\n", shells[_i][1]).chars);
    tmux_wait_for("42");
    for (size_t i = 0; i < COUNT_OF(completions); i++) {
        tmux_type(text_of("ergodic %s\t", completions[i][0]).chars);
        tmux_wait_for_match(text_of("^> ergodic %s$", completions[i][1]).chars);
        tmux_keys("C-u");
    }
}

SUITE(completions)
{
    tcase_add_loop_test(tests, tab_completes, 0, COUNT_OF(shells));
}

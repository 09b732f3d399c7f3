#include "support/command.h"

#include "base/memory.h"
#include "base/text.h"

#include <check.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = "/tmp/ergodic-test-XXXXXX";
static bool entered;

static void remove_scratch(void)
{
    if (system(text_of("chmod -R u+rwx %s; rm -rf %s", scratch, scratch).chars) != 0)
        perror(scratch);
}

const char *scratch_enter(void)
{
    if (!entered) {
        ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
        atexit(remove_scratch);
        entered = true;
    }
    return scratch;
}

const char *file_read(const char *path)
{
    /* Keeping every text within reach spares the tests from freeing them. */
    static char **texts;
    static size_t count;

    scratch_enter();
    FILE *file = fopen(path, "r");
    struct stat status = {0};
    ck_assert_msg(file && fstat(fileno(file), &status) == 0, "cannot read %s", path);
    char *text = allocate(status.st_size + 1, 1);
    ck_assert_int_eq(fread(text, 1, status.st_size, file), status.st_size);
    fclose(file);
    texts = make_room(texts, count, sizeof *texts);
    return texts[count++] = text;
}

void file_write(const char *path, const char *text)
{
    scratch_enter();
    FILE *file = fopen(path, "w");
    ck_assert_msg(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

static struct output run(const char *format, va_list arguments, bool must_succeed)
{
    char command[8192];
    ck_assert_int_lt(vsnprintf(command, sizeof command, format, arguments), sizeof command);
    file_write(".command", command);
    const int status = system("sh .command </dev/null >.out 2>.err");
    const struct output output = {WEXITSTATUS(status), file_read(".out"), file_read(".err")};
    ck_assert_msg(!must_succeed || output.status == 0, "%.1000s: status %d: %.2000s", command,
                  output.status, output.err);
    return output;
}

struct output shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct output output = run(format, arguments, false);
    va_end(arguments);
    return output;
}

const char *shell_ok(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct output output = run(format, arguments, true);
    va_end(arguments);
    return output.out;
}

#include "plot/export/gnuplot.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

static int spawn(pid_t *process, char *script, const posix_spawn_file_actions_t *actions)
{
    /* In a group of its own, Ctrl-C cannot stop it with half a picture written. */
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    char program[] = "gnuplot", no_start_up_file[] = "-d";
    char *const arguments[] = {program, no_start_up_file, script, NULL};
    const int cause = posix_spawnp(process, program, actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* Without the ./ gnuplot would take a path that starts with - for an option, or < for a command. */
static char *anchored(const char *path)
{
    struct text_stream argument;
    fprintf(text_stream_open(&argument), "%s%s", *path == '/' ? "" : "./", path);
    return text_stream_close(&argument);
}

int gnuplot_start(struct gnuplot *gnuplot, const char *script, FILE *input, FILE *output)
{
    *gnuplot = (struct gnuplot){.messages = tmpfile()};
    if (!gnuplot->messages)
        return errno == ENOENT ? EIO : errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input)
        posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, fileno(output ? output : gnuplot->messages),
                                     STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(gnuplot->messages), STDERR_FILENO);
    char *argument = script ? anchored(script) : NULL;
    const int cause = spawn(&gnuplot->process, argument, &actions);
    free(argument);
    posix_spawn_file_actions_destroy(&actions);
    if (cause != 0) {
        fclose(gnuplot->messages);
        *gnuplot = (struct gnuplot){0};
    }
    return cause;
}

static bool reap(struct gnuplot *gnuplot, int options)
{
    while (gnuplot->process) {
        const pid_t ended = waitpid(gnuplot->process, &gnuplot->status, options);
        if (ended == 0)
            return false;
        if (ended > 0 || errno != EINTR)
            gnuplot->process = 0;
    }
    return true;
}

bool gnuplot_has_finished(struct gnuplot *gnuplot)
{
    return reap(gnuplot, WNOHANG);
}

/* gnuplot does not notice a full disk. */
static bool is_whole_png(const char *path)
{
    static const char last_chunk[] = "IEND\xae\x42\x60\x82";
    char end[sizeof last_chunk] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    const bool found = fseek(file, 1 - (long)sizeof end, SEEK_END) == 0 &&
                       fread(end, sizeof end - 1, 1, file) == 1;
    fclose(file);
    return found && strcmp(end, last_chunk) == 0;
}

static struct text last_message(FILE *messages)
{
    struct text line, last = {"it gave no reason"};
    rewind(messages);
    while (fgets(line.chars, sizeof line.chars, messages)) {
        const char *words = line.chars + strspn(line.chars, " \t\n");
        if (*words)
            last = text_of("%.*s", (int)strcspn(words, "\n"), words);
    }
    return last;
}

bool gnuplot_finish(struct gnuplot *gnuplot, const char *picture, struct error *error)
{
    reap(gnuplot, 0);
    const struct text message = last_message(gnuplot->messages);
    fclose(gnuplot->messages);
    if (gnuplot->status != 0)
        return fail(error, "gnuplot could not draw %.200s: %s", picture, message.chars);
    return is_whole_png(picture) ||
           fail(error, "gnuplot could not write all of %.200s: is the disk full?", picture);
}

void gnuplot_put_string(FILE *script, const char *text)
{
    char *printable = duplicate(text);
    text_make_printable(printable);
    putc('\'', script);
    for (const char *at = printable; *at; at++) {
        if (*at == '\'')
            putc('\'', script);
        putc(*at, script);
    }
    putc('\'', script);
    free(printable);
}

void gnuplot_put_text(FILE *script, const char *command, const char *text, const char *options)
{
    fprintf(script, "%s ", command);
    gnuplot_put_string(script, text);
    fprintf(script, " noenhanced%s\n", options);
}

void gnuplot_put_comment(FILE *file, const char *text)
{
    char *printable = duplicate(text);
    text_make_printable(printable);
    /* A backslash at the very end would join the next line to this. */
    fprintf(file, "# %s%s\n", printable, *text && text[strlen(text) - 1] == '\\' ? " " : "");
    free(printable);
}

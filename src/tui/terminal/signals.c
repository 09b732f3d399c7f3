#include "tui/terminal/signals.h"

#include "base/memory.h"
#include "tui/terminal/modes.h"

#include <errno.h>
#include <fcntl.h>
#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int caught[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                             SIGPIPE,  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGABRT,
                             SIGSEGV,  SIGBUS,  SIGFPE,  SIGILL,  SIGTRAP};

static struct sigaction previous[NSIG];
static gsl_error_handler_t *previous_gsl_handler;
static int news_pipe[2];

static void announce(int number)
{
    const char byte = (char)number;
    /* A pipe too full to take it has news enough. */
    const ssize_t written = write(news_pipe[1], &byte, 1);
    (void)written;
}

static void suspend(void)
{
    modes_leave();
    struct sigaction ours;
    sigaction(SIGTSTP, &previous[SIGTSTP], &ours);
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    raise(SIGTSTP);
    sigprocmask(SIG_UNBLOCK, &stop, NULL);
    sigaction(SIGTSTP, &ours, NULL);
    raise(SIGCONT); /* without job control nothing has stopped, and none would come */
}

static void die(int number, const siginfo_t *cause)
{
    modes_leave();
    sigaction(number, &previous[number], NULL);
    /* A fault recurs by itself, and so gives a sanitizer's handler its true address. */
    if (!(previous[number].sa_flags & SA_SIGINFO) || cause->si_code == SI_USER)
        raise(number);
}

static void handle(int number, siginfo_t *cause, void *context)
{
    (void)context;
    const int interrupted_errno = errno;
    if (number == SIGCONT)
        modes_enter();
    if (number == SIGCONT || number == SIGWINCH)
        announce(number);
    else if (number == SIGTSTP)
        suspend();
    else
        die(number, cause);
    errno = interrupted_errno;
}

/* GSL's own handler would write its message on the screen that is about to vanish. */
static void handle_gsl_error(const char *reason, const char *file, int line, int code)
{
    modes_leave();
    gsl_set_error_handler(NULL);
    gsl_error(reason, file, line, code);
}

/* So that even an overflow of the stack can be handled. */
static void provide_spare_stack(void)
{
    static char spare[1 << 16];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
}

bool signals_catch(struct error *error)
{
    if (pipe(news_pipe) != 0)
        return fail(error, "cannot make a pipe: %s", strerror(errno));
    for (int end = 0; end < 2; end++) {
        fcntl(news_pipe[end], F_SETFL, O_NONBLOCK);
        fcntl(news_pipe[end], F_SETFD, FD_CLOEXEC);
    }

    provide_spare_stack();
    struct sigaction action = {.sa_sigaction = handle,
                               .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGTSTP);
    sigaddset(&action.sa_mask, SIGCONT);
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        const int number = caught[i];
        sigaction(number, NULL, &previous[number]);
        /* What nohup or the like has made harmless stays so. */
        if (previous[number].sa_handler != SIG_IGN || number == SIGWINCH || number == SIGCONT)
            sigaction(number, &action, NULL);
    }

    previous_gsl_handler = gsl_set_error_handler(handle_gsl_error);
    if (previous_gsl_handler)
        gsl_set_error_handler(previous_gsl_handler);
    atexit(modes_leave);
    return true;
}

void signals_release(void)
{
    gsl_set_error_handler(previous_gsl_handler);
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        sigaction(caught[i], &previous[caught[i]], NULL);
    close(news_pipe[0]);
    close(news_pipe[1]);
}

int signals_descriptor(void)
{
    return news_pipe[0];
}

bool signals_take_resumed(void)
{
    bool resumed = false;
    for (char number; read(news_pipe[0], &number, 1) == 1;)
        resumed |= number == SIGCONT;
    return resumed;
}

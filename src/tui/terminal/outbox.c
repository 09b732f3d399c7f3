#include "tui/terminal/outbox.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool outbox_open(struct outbox *outbox, struct error *error)
{
#ifdef HAVE_MEMFD_CREATE /* which works even when the disk is full */
    *outbox = (struct outbox){.file = fdopen(memfd_create("frame", MFD_CLOEXEC), "w+")};
#else
    *outbox = (struct outbox){.file = tmpfile()};
#endif
    return outbox->file || fail(error, "cannot make a buffer for the screen: %s", strerror(errno));
}

void outbox_close(struct outbox *outbox)
{
    if (outbox->file)
        fclose(outbox->file);
}

void outbox_add(struct outbox *outbox, const char *bytes)
{
    /* Curses bypasses stdio, so this must too. */
    dprintf(fileno(outbox->file), "%s", bytes);
}

void outbox_take_back(struct outbox *outbox, const char *bytes)
{
    lseek(fileno(outbox->file), -(off_t)strlen(bytes), SEEK_CUR);
}

size_t outbox_size(const struct outbox *outbox)
{
    return (size_t)(lseek(fileno(outbox->file), 0, SEEK_CUR) - outbox->sent);
}

void outbox_clear(struct outbox *outbox)
{
    lseek(fileno(outbox->file), 0, SEEK_SET);
    outbox->sent = 0;
    outbox->waiting = false;
}

ssize_t write_at_once(const char *bytes, size_t count)
{
    /* The shell shares these flags, so they are not left changed. */
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    const ssize_t written = write(STDOUT_FILENO, bytes, count);
    const bool full = written < 0 && (errno == EAGAIN || errno == EINTR);
    fcntl(STDOUT_FILENO, F_SETFL, flags & ~O_NONBLOCK);
    return full ? 0 : written;
}

bool outbox_send(struct outbox *outbox)
{
    char bytes[16384];
    for (size_t left = outbox_size(outbox); left > 0;) {
        const ssize_t count =
            pread(fileno(outbox->file), bytes, LESSER(left, sizeof bytes), outbox->sent);
        const ssize_t written = count > 0 ? write_at_once(bytes, count) : -1;
        if (written < 0)
            return false;
        outbox->sent += written;
        left -= written;
        if (written < count) {
            outbox->waiting = true;
            return true;
        }
    }
    outbox_clear(outbox);
    return true;
}

#include "tui/terminal/outbox.h"

#include "base/memory.h"
#include "tui/terminal/seams.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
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
    free(outbox->bytes);
}

/* Returns the end of the bytes, with room for `count` more. */
static char *reserve(struct outbox *outbox, size_t count)
{
    if (outbox->length + count > outbox->capacity) {
        outbox->capacity = 2 * (outbox->length + count);
        char *bytes = allocate(outbox->capacity, 1);
        if (outbox->length > 0)
            memcpy(bytes, outbox->bytes, outbox->length);
        free(outbox->bytes);
        outbox->bytes = bytes;
    }
    return outbox->bytes + outbox->length;
}

void outbox_add(struct outbox *outbox, const char *text)
{
    outbox->length = stpcpy(reserve(outbox, strlen(text) + 1), text) - outbox->bytes;
}

void outbox_collect(struct outbox *outbox, const char *before, const char *after)
{
    const int file = fileno(outbox->file);
    const off_t size = lseek(file, 0, SEEK_CUR);
    if (size <= 0)
        return;
    char *written = allocate(size + 1, 1);
    if (pread(file, written, size, 0) == size) {
        outbox_add(outbox, before);
        char *end = reserve(outbox, SEAMS_MOST_GROWTH * size);
        outbox->length = seams_replace(end, written, size) - outbox->bytes;
        outbox_add(outbox, after);
    }
    free(written);
    lseek(file, 0, SEEK_SET);
}

void outbox_clear(struct outbox *outbox)
{
    outbox->length = outbox->sent = 0;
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
    if (outbox->length == 0)
        return true;
    const ssize_t written =
        write_at_once(outbox->bytes + outbox->sent, outbox->length - outbox->sent);
    if (written < 0)
        return false;
    outbox->sent += written;
    if (outbox->sent == outbox->length)
        outbox_clear(outbox);
    return true;
}

#include "cli/lesson.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct lesson lesson;
    struct error error;
    if (!lesson_parse(&lesson, "fuzz", (const char *)data, size, &error))
        return 0;
    for (size_t i = 0; i < lesson.step_count; i++)
        if (strchr(lesson.steps[i].prose, '\033'))
            abort();
    lesson_free(&lesson);
    return 0;
}

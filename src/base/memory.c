#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "base/bits.h"
#include "base/error.h"

enum {
    PAGE = 4096,
    HUGE_PAGE = 2 << 20,
    /* Asking the kernel takes tens of microseconds, so smaller requests are simply tried. */
    WORTH_CHECKING = 64 << 20,
};

uint64_t maze_kernel_figure(const char *path, const char *key, uint64_t unit)
{
    uint64_t figure = UINT64_MAX;
    FILE *file = fopen(path, "re");
    if (!file)
        return figure;
    char line[128];
    while (figure == UINT64_MAX && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        char *digits = line + strlen(key), *end;
        uint64_t number = strtoull(digits, &end, 10);
        if (end != digits)
            figure = number * unit;
    }
    fclose(file);
    return figure;
}

uint64_t maze_memory_available(void)
{
    uint64_t available = min_u64(maze_kernel_figure("/proc/meminfo", "MemAvailable:", 1024),
                                 maze_kernel_figure("/sys/fs/cgroup/memory.max", "", 1));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        available = min_u64(available, limit.rlim_cur);
    return available;
}

static bool fits(double bytes)
{
    return bytes < WORTH_CHECKING || bytes <= (double)maze_memory_available();
}

MazeStatus maze_memory_check(double bytes, uint32_t cols, uint32_t rows, MazeError *error)
{
    const double gibibyte = 1 << 30;
    if (fits(bytes))
        return MAZE_OK;
    return MAZE_FAIL(error, MAZE_NO_MEMORY,
                     "a %u×%u maze needs %.1f GiB of memory, but %.1f GiB is available", cols, rows,
                     bytes / gibibyte, (double)maze_memory_available() / gibibyte);
}

/* The advice covers every page that the block touches: advising only some would split its mapping,
 * and realloc() could then no longer move it without copying. */
static void *with_huge_pages(char *block, size_t bytes)
{
    if (block && bytes >= HUGE_PAGE) {
        size_t before = (uintptr_t)block % PAGE;
        madvise(block - before, before + bytes, MADV_HUGEPAGE);
    }
    return block;
}

void *maze_alloc(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || !fits((double)bytes))
        return NULL;
    return with_huge_pages(calloc(bytes ? bytes : 1, 1), bytes);
}

void *maze_realloc(void *block, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || !fits((double)bytes))
        return NULL;
    return with_huge_pages(realloc(block, bytes ? bytes : 1), bytes);
}

void maze_free(void *block)
{
    free(block);
}

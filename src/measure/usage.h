/* What this process uses: time, page faults, resident memory and hardware events. */
#pragma once

#include "measure/results.h"

typedef struct {
    double real, cpu; /* nanoseconds; `cpu` counts every thread */
    double page_faults;
    double peak_rss; /* in bytes */
    double counters[COUNTER_COUNT];
} Usage;

/* Adds up what is used between each start and stop. */
typedef struct {
    bool profiles;
    int counters[COUNTER_COUNT]; /* descriptors, or -1 */
    bool peak_was_reset;
    Usage at_start;
    uint64_t started;
} Meter;

/* Only a meter that `profiles` reads peak memory and hardware counters, since that disturbs the
 * timing. They are NAN otherwise, and where the kernel does not offer them. */
void meter_open(Meter *meter, bool profiles);
void meter_close(Meter *meter);

void meter_start(Meter *meter);
void meter_stop(Meter *meter, Usage *total);

/* Makes the peak of resident memory start again from what is resident now, if the kernel lets it.
 */
bool usage_reset_peak(void);
/* In bytes, or NAN. */
double usage_peak(void);

/* Left alone, glibc raises its threshold for mapping fresh memory each time a large block is freed,
 * so whether a grid pays for its page faults would depend on the cases before it. While pinned, a
 * block of 128 KiB or more is fresh, as in a new process, and smaller ones are reused. Pinning
 * also hands back the memory that earlier cases freed. */
void allocator_pin(void);
void allocator_unpin(void);

/* A fixed job, whose time says how fast the machine is running at the moment. */
#pragma once

/* Runs it, in well under a millisecond, and returns the nanoseconds that it took. */
double calibration_time(void);

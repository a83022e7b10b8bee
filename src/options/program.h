/* How a command-line program begins and ends. */
#pragma once

/* The exit status. */
typedef enum { OUTCOME_YES, OUTCOME_NO, OUTCOME_ERROR } Outcome;

/* Makes a closed pipe or a limit on file size fail the write, so that no temporary file is left. */
void program_begin(void);

/* The outcome, or an error if stdout could not be written. */
Outcome program_end(Outcome outcome);

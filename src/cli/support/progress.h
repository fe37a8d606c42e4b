/* A progress bar on stderr, drawn only if that is a terminal. */
#ifndef OCIUS_CLI_PROGRESS_H
#define OCIUS_CLI_PROGRESS_H

/* `share` runs from 0 to 1. Cheap to call often: it draws only when the percentage changes. */
void progress_show(const char *label, double share);

/* Wipes the bar. Call it before the next label, and before printing. */
void progress_end(void);

#endif

#ifndef OCIUS_SUPPORT_CLOCK_H
#define OCIUS_SUPPORT_CLOCK_H

/* Milliseconds on a monotonic clock. */
double clock_ms(void);

#endif

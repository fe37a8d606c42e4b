#include "support/progress.h"

#include "support/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    NOT_SHOWN = -1
};

static int shown_percent = NOT_SHOWN;

static bool is_on_terminal(void) {
    const char *terminal = variable("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

/* The cursor goes back to the start of the line, so an error from the library replaces the bar. */
void progress_show(const char *label, double share) {
    static const char full[] = "####################";
    const int percent = share >= 1 ? 100 : share > 0 ? (int)(100 * share) : 0;
    if (percent == shown_percent || !is_on_terminal()) return;
    shown_percent = percent;
    const int width = (int)strlen(full);
    fprintf(stderr, "%s [%-*.*s] %3d%%\r", label, width, width * percent / 100, full, percent);
}

void progress_end(void) {
    if (shown_percent != NOT_SHOWN) fputs("\033[K", stderr);
    shown_percent = NOT_SHOWN;
}

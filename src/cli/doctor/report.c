#include "doctor/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const labels[] = {
    [WORKS] = "ok",           [ABSENT] = "no",       [WARNING] = "warning", [FAILED] = "FAILED",
    [WRONG_VALUES] = "WRONG", [CRASHED] = "CRASHED", [HUNG] = "HUNG"
};

static bool has_fault;

bool conclude(finding *found, outcome result, const char *format, ...) {
    found->outcome = result;
    va_list args;
    va_start(args, format);
    vsnprintf(found->text, sizeof found->text, format, args);
    va_end(args);
    return result == WORKS;
}

static void print_indented(const char *label, const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("  %-8s ", label);
        /* A carriage return from a file would hide the start of the line. */
        for (int i = 0; i < length; i++) putchar((unsigned char)text[i] < ' ' ? '?' : text[i]);
        putchar('\n');
        text += length + (text[length] != '\0');
        label = "";
    }
}

void report(outcome result, const char *format, ...) {
    char text[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    has_fault |= result == WRONG_VALUES || result == CRASHED || result == HUNG;
    print_indented(labels[result], text);
}

void report_remedy(const char *remedy) {
    if (remedy) printf("  %-8s -> %s\n", "", remedy);
}

bool fault_reported(void) {
    return has_fault;
}

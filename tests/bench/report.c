#include "bench.h"

#include <cJSON.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cJSON *rows;

static int ascending(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

double median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, ascending);
    return samples[count / 2];
}

void report_add(const row *measured) {
    if (!rows) rows = cJSON_CreateArray();
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(rows, object);
    cJSON_AddStringToObject(object, "name", measured->name);
    cJSON_AddStringToObject(object, "variant", measured->variant);
    cJSON_AddStringToObject(object, "device", measured->device);
    cJSON_AddNumberToObject(object, "n", (double)measured->n);
    cJSON_AddNumberToObject(object, "ms", measured->ms);
    cJSON_AddStringToObject(object, "peer", measured->peer ? measured->peer : "none");
    cJSON_AddNumberToObject(object, "peer_ms", measured->peer_ms);
    if (measured->floor_ms) cJSON_AddNumberToObject(object, "floor_ms", measured->floor_ms);
    for (size_t i = 0; i < LENGTH(measured->extras) && measured->extras[i].name; i++)
        cJSON_AddNumberToObject(object, measured->extras[i].name, measured->extras[i].value);
}

static const char *text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void print_table(void) {
    const char *device = "";
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, rows) {
        if (strcmp(device, text(object, "device")) != 0) {
            device = text(object, "device");
            printf("%s\n%-16s %-12s %9s %10s  %-12s %10s %8s\n", device, "name", "variant", "n", "ms", "peer",
                   "peer ms", "speed-up");
        }
        printf("%-16s %-12s %9.0f %10.4g  %-12s %10.4g %7.2fx", text(object, "name"), text(object, "variant"),
               number(object, "n"), number(object, "ms"), text(object, "peer"), number(object, "peer_ms"),
               number(object, "peer_ms") / number(object, "ms"));
        for (const cJSON *extra = cJSON_GetObjectItem(object, "peer_ms")->next; extra; extra = extra->next)
            printf("  %s %.3g", extra->string, extra->valuedouble);
        printf("\n");
    }
}

void report_print(bool json) {
    if (json) {
        char *printed = cJSON_Print(rows);
        puts(printed);
        free(printed);
    } else {
        print_table();
    }
    cJSON_Delete(rows);
}

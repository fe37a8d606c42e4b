/* ocius devices: the OpenCL devices, as a table or as JSON. */
#include "support/command.h"
#include "support/json.h"
#include "support/text.h"

#include <ocius/device.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static short_text version_text(const oc_device_info *device) {
    short_text version;
    SET_TEXT(version.text, "%u.%u", device->opencl_version / 100, device->opencl_version / 10 % 10);
    return version;
}

static void add_extensions(cJSON *array, const char *extensions) {
    char *words = allocated(strdup(extensions));
    char *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        cJSON_AddItemToArray(array, cJSON_CreateString(word));
    free(words);
}

static void print_json(const oc_device_list *list) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < list->count; i++) {
        const oc_device_info *device = &list->devices[i];
        cJSON *object = json_append_object(array);
        cJSON_AddNumberToObject(object, "index", device->index);
        json_add_string(object, "type", oc_device_type_name(device->type));
        json_add_string(object, "name", device->name);
        json_add_string(object, "vendor", device->vendor);
        json_add_string(object, "platform", device->platform);
        json_add_string(object, "opencl_version", version_text(device).text);
        json_add_string(object, "version", device->version);
        json_add_string(object, "driver_version", device->driver_version);
        cJSON_AddBoolToObject(object, "default", device == list->best);
        json_add_string(object, "passed_over", device->passed_over);
        cJSON_AddNumberToObject(object, "compute_units", device->compute_units);
        cJSON_AddNumberToObject(object, "clock_mhz", device->clock_mhz);
        cJSON_AddNumberToObject(object, "memory", (double)device->memory);
        cJSON_AddNumberToObject(object, "max_buffer", (double)device->max_buffer);
        cJSON_AddNumberToObject(object, "local_memory", (double)device->local_memory);
        cJSON_AddBoolToObject(object, "fp64", device->fp64);
        cJSON_AddBoolToObject(object, "images", device->images);
        cJSON_AddBoolToObject(object, "shares_host_memory", device->shares_host_memory);
        add_extensions(cJSON_AddArrayToObject(object, "extensions"), device->extensions);
    }
    json_print(array);
}

static int widen(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_table(const oc_device_list *list) {
    int type = widen(0, "Type");
    int name = widen(0, "Name");
    int platform = widen(0, "Platform");
    for (size_t i = 0; i < list->count; i++) {
        type = widen(type, oc_device_type_name(list->devices[i].type));
        name = widen(name, list->devices[i].name);
        platform = widen(platform, list->devices[i].platform);
    }
    printf("   #  %-*s  %-*s  %-*s  OpenCL  Units      Memory  fp64  Images\n", type, "Type", name, "Name", platform,
           "Platform");
    for (size_t i = 0; i < list->count; i++) {
        const oc_device_info *device = &list->devices[i];
        printf("%c %2u  %-*s  %-*s  %-*s  %-6s  %5u  %10s  %-4s  %s\n", device == list->best ? '*' : ' ', device->index,
               type, oc_device_type_name(device->type), name, device->name, platform, device->platform,
               version_text(device).text, device->compute_units, size_text(device->memory).text,
               device->fp64 ? "yes" : "no", device->images ? "yes" : "no");
        if (device->passed_over) printf("      unusable: %s\n", device->passed_over);
    }
    if (list->best) puts("\n* The default. An application that shares with GL prefers the device that drives GL.");
}

static void print_notes(const oc_device_list *list, FILE *out) {
    fputs(list->platform_notes, out);
    const char *request = variable("OCIUS_DEVICE");
    if (request && list->count)
        fprintf(out, "OCIUS_DEVICE=%s %s.\n", request, list->best ? "sets the default" : "matches no usable device");
    else if (!list->best)
        fputs("There is no usable OpenCL device. `ocius doctor` says why.\n", out);
}

static int run(int argc, char **argv) {
    static const struct option options[] = { { "json", no_argument, NULL, 'j' }, HELP_OPTION, { 0 } };
    bool json = false;
    while (next_option(&devices_command, argc, argv, ":h", options) != -1) json = true;
    if (optind < argc) exit_with_usage_error(&devices_command, "unexpected argument %s", argv[optind]);

    oc_device_list *list = oc_device_list_create(NULL);
    if (!list) return EXIT_FAILURE; /* The library has said why. */
    if (json)
        print_json(list);
    else if (list->count)
        print_table(list);
    print_notes(list, json ? stderr : stdout);
    oc_device_list_destroy(list);
    return EXIT_SUCCESS;
}

const command devices_command = {
    .name = "devices",
    .summary = "list the OpenCL devices",
    .help = "usage: ocius devices [--json]\n\n"
            "Lists every OpenCL device, marks the default, and says why one cannot be used.\n\n"
            "  --json  an array with one object a device; notes go to stderr\n",
    .run = run,
};

/* ocius cache: what the program cache holds, and emptying it. */
#include "support/cache_folder.h"
#include "support/command.h"
#include "support/json.h"
#include "support/text.h"

#include <ocius/cache.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const oc_env_desc quiet = { .log = log_nothing };

typedef struct tally {
    size_t count;
    uint64_t bytes;
    cJSON *entries;
} tally;

static void count_entry(const oc_cache_entry *entry, void *user) {
    tally *total = user;
    total->count++;
    total->bytes += entry->bytes;
}

static void print_entry(const oc_cache_entry *entry, void *user) {
    if (!((tally *)user)->count) printf("%-36s  %10s  %s\n", "Entry", "Size", "Last used");
    printf("%-36s  %10s  %s ago\n", entry->name, size_text(entry->bytes).text, age_text(entry->age).text);
    count_entry(entry, user);
}

static void add_entry(const oc_cache_entry *entry, void *user) {
    cJSON *object = json_append_object(((tally *)user)->entries);
    json_add_string(object, "name", entry->name);
    cJSON_AddNumberToObject(object, "bytes", (double)entry->bytes);
    cJSON_AddNumberToObject(object, "age_seconds", (double)(uint64_t)entry->age);
    count_entry(entry, user);
}

static void print_total(const char *label, const tally *total) {
    printf("%s: %zu %s, %s\n", label, total->count, total->count == 1 ? "entry" : "entries",
           size_text(total->bytes).text);
}

static oc_status list_as_table(const char *folder) {
    printf("Folder: %s\n", folder);
    tally total = { 0 };
    oc_status status = oc_cache_visit(&quiet, print_entry, &total);
    if (!status) print_total("Total", &total);
    return status;
}

static oc_status list_as_json(const char *folder) {
    cJSON *root = cJSON_CreateObject();
    json_add_string(root, "folder", folder);
    tally total = { .entries = cJSON_AddArrayToObject(root, "entries") };
    oc_status status = oc_cache_visit(&quiet, add_entry, &total);
    cJSON_AddNumberToObject(root, "bytes", (double)total.bytes);
    if (status)
        cJSON_Delete(root);
    else
        json_print(root);
    return status;
}

static oc_status clear(const char *folder) {
    printf("Folder: %s\n", folder);
    tally total = { 0 };
    oc_status status = oc_cache_visit(&quiet, count_entry, &total);
    if (!status) status = oc_cache_clear(&quiet);
    if (!status) print_total("Removed", &total);
    return status;
}

static int run(int argc, char **argv) {
    static const struct option options[] = { { "json", no_argument, NULL, 'j' }, HELP_OPTION, { 0 } };
    bool json = false;
    while (next_option(&cache_command, argc, argv, ":h", options) != -1) json = true;
    const char *action = optind < argc ? argv[optind++] : "list";
    bool clears = strcmp(action, "clear") == 0;
    if (!clears && strcmp(action, "list") != 0)
        exit_with_usage_error(&cache_command, "unknown action %s. Use list or clear.", action);
    if (optind < argc) exit_with_usage_error(&cache_command, "unexpected argument %s", argv[optind]);
    if (clears && json) exit_with_usage_error(&cache_command, "--json goes with list, not with clear");

    char *folder = cache_folder();
    if (!folder) return complain("there is no cache folder. Set OCIUS_CACHE_DIR, XDG_CACHE_HOME or HOME.");
    oc_status status = clears ? clear(folder) : json ? list_as_json(folder) : list_as_table(folder);
    free(folder);
    return status ? complain("%s", without_call_name(oc_last_error())) : EXIT_SUCCESS;
}

const command cache_command = {
    .name = "cache",
    .summary = "list or clear the program cache",
    .help = "usage: ocius cache [list] [--json]\n"
            "       ocius cache clear\n\n"
            "  list    the folder, each entry's size and last use, and the total\n"
            "  clear   remove the entries; other files in the folder stay\n"
            "  --json  an object with folder, entries and bytes\n\n"
            "The folder is OCIUS_CACHE_DIR, else $XDG_CACHE_HOME/ocius, else ~/.cache/ocius.\n",
    .run = run,
};

#include "support/json.h"

#include "support/command.h"

#include <stdio.h>
#include <stdlib.h>

static void *allocate(size_t size) {
    return allocated(malloc(size));
}

void json_start(void) {
    cJSON_InitHooks(&(cJSON_Hooks){ allocate, free });
}

void json_add_string(cJSON *object, const char *name, const char *string) {
    cJSON_AddItemToObject(object, name, string ? cJSON_CreateString(string) : cJSON_CreateNull());
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_print(cJSON *root) {
    char *text = allocated(cJSON_Print(root));
    puts(text);
    cJSON_free(text);
    cJSON_Delete(root);
}

/* Writing JSON. */
#ifndef OCIUS_CLI_JSON_H
#define OCIUS_CLI_JSON_H

#include <cJSON.h>

/* Call it first. From then on a lack of memory ends the program, where cJSON would leave a field out. */
void json_start(void);
/* Adds null for a NULL string. */
void json_add_string(cJSON *object, const char *name, const char *string);
/* Appends a new object to the array, and returns it. */
cJSON *json_append_object(cJSON *array);
/* Prints it to stdout, and frees it. */
void json_print(cJSON *root);

#endif

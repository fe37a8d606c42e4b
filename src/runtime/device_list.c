/* The public list of devices. */
#include "runtime/device.h"
#include "runtime/error.h"

#include <stdlib.h>

typedef struct owned_list {
    oc_device_list shown;
    oc__device_list found;
    oc_device_info infos[];
} owned_list;

oc_device_list *oc_device_list_create(const oc_device_filter *filter) {
    static const oc_device_filter everything;
    if (!filter) filter = &everything;
    oc__device_list found = { 0 };
    oc_status status = oc__devices_find(&found);
    if (!status) status = oc__devices_filter(&found, filter);
    owned_list *list = status ? NULL : malloc(sizeof *list + found.count * sizeof(oc_device_info));
    if (!list) {
        oc__devices_free(&found);
        if (!status) status = oc__error_memory();
        oc__publish_create(NULL, OC__ANY_HANDLE, "oc_device_list_create", status);
        return NULL;
    }
    for (size_t i = 0; i < found.count; i++) list->infos[i] = found.devices[i].info;
    const oc__device *best = oc__devices_best(&found, oc__default_request(filter));
    list->found = found;
    list->shown = (oc_device_list){ list->infos, found.count, best ? &list->infos[best - found.devices] : NULL,
                                    oc__text_string(&found.platform_notes) };
    return &list->shown;
}

void oc_device_list_destroy(oc_device_list *list) {
    if (list) oc__devices_free(&((owned_list *)list)->found);
    free(list);
}

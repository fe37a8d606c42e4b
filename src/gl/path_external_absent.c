/* Stands in for path_external.c in a build without Vulkan's headers. */
#include "gl/path.h"

static oc_status open_path(oc__sharing *sharing) {
    (void)sharing;
    return oc__error(OC_ERROR_INTEROP, "Ocius was built without Vulkan's headers (Debian and Ubuntu: libvulkan-dev)");
}

const oc__path oc__path_external = { .name = "external", .open = open_path };

#include "doctor/remedies.h"

#include "support/command.h"

#include <string.h>

static const struct {
    const char *part_of_reason;
    const char *remedy;
} remedies[] = {
    { "GL runs on another device", "Run GL on this GPU (DRI_PRIME=1, or __NV_PRIME_RENDER_OFFLOAD=1 with "
                                   "__GLX_VENDOR_LIBRARY_NAME=nvidia)." },
    { "shares with EGL", "Create the context with GLX: NVIDIA's driver has this path only there." },
    { "no Vulkan 1.1 driver", "Install this GPU's Vulkan driver (Debian: nvidia-vulkan-icd or mesa-vulkan-drivers)." },
    { "vkCreateInstance", "Install this GPU's Vulkan driver (Debian: nvidia-vulkan-icd or mesa-vulkan-drivers)." },
    { "ICD loader is older", "Update the loader (Debian and Ubuntu: ocl-icd-libopencl1)." },
    { "GL lacks", "Run GL on the GPU's own driver, and update that." },
    { "GL is older", "Update the GL driver." },
};

const char *path_remedy(const char *reason, oc_device_type type) {
    /* A CPU device loses nothing without the paths that need a GPU. */
    if (type == OC_DEVICE_CPU && !strstr(reason, "GL is older")) return NULL;
    for (size_t i = 0; i < LENGTH(remedies); i++)
        if (strstr(reason, remedies[i].part_of_reason)) return remedies[i].remedy;
    return NULL;
}

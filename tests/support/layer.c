#include "support/layer.h"

#include "support/check.h"

#include <dlfcn.h>
#include <glob.h>
#include <unistd.h>

const layer_controls *layer;

void use_layer(void) {
    if (layer) return;
    const char *path = beside_this_program("ocius-test-layer.so");
    void *library = dlopen(path, RTLD_NOW);
    cr_assert(library, "%s", dlerror());
    layer = dlsym(library, "ocius_layer_controls");
    cr_assert(layer, "%s", dlerror());

    /* The loader reads the variable once, in the first call. */
    setenv("OPENCL_LAYERS", path, 1);
    clGetPlatformIDs(0, NULL, &(cl_uint){ 0 });
    unsetenv("OPENCL_LAYERS");
    if (layer->calls(NULL) == 0)
        skip_unless_required("layer", "the ICD loader ignored OPENCL_LAYERS: it is too old, or had already started");
    layer->reset_calls();
}

void use_two_pocl_devices(void) {
    cr_assert_null(layer, "use_layer() has started the drivers already");
    glob_t found;
    if (glob("/etc/OpenCL/vendors/*pocl*.icd", 0, NULL, &found) != 0) cr_skip_test("PoCL is not installed");
    enter_scratch_folder();
    cr_assert(symlink(found.gl_pathv[0], "pocl.icd") == 0);
    globfree(&found);
    setenv("OCL_ICD_VENDORS", "./", 1);
    setenv("POCL_DEVICES", "pthread pthread", 1);
    unsetenv("OCL_ICD_FILENAMES");
    unsetenv("OCIUS_DEVICE");
    use_layer();
}

void misreport_text(int device, cl_device_info query, const char *text) {
    layer->answer(device, query, text, strlen(text) + 1);
}

void assert_all_released(void) {
    const char *failed = layer->failed_call() ? layer->failed_call() : "none";
    for (layer_kind kind = 0; kind < LAYER_KINDS; kind++)
        cr_assert_eq(layer->references(kind), 0, "%ld %s references are still held (failed call: %s)",
                     layer->references(kind), layer_kind_name(kind), failed);
    cr_assert_eq(layer->misuses(), 0, "%ld uses of a handle without a reference, listed above (failed call: %s)",
                 layer->misuses(), failed);
}

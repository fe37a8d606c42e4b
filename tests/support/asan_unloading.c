/*
 * EGL and GLX unload Mesa's driver at the end. What its globals point to would then look leaked, from a module that
 * no longer has a name to suppress. So under AddressSanitizer nothing is unloaded.
 */
#include <dlfcn.h>

int dlclose(void *library) {
    (void)library;
    return 0;
}

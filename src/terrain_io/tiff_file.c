#include "tiff_file.h"

#include <string.h>
#include <unistd.h>

/* Returning 1 keeps the message from the process's own handler. */
__attribute__((format(printf, 4, 0))) static int on_error(TIFF *handle, void *user, const char *module,
                                                          const char *format, va_list args) {
    (void)handle, (void)module;
    oc__tiff *self = user;
    if (!self->problem[0]) vsnprintf(self->problem, sizeof self->problem, format, args);
    return 1;
}

/* libtiff only warns of a tag that lies past the end of the file, though it may hold the scale or the void value. */
__attribute__((format(printf, 4, 0))) static int on_warning(TIFF *handle, void *user, const char *module,
                                                            const char *format, va_list args) {
    return strstr(format, "IO error") ? on_error(handle, user, module, format, args) : 1;
}

bool oc__tiff_open(oc__tiff *self, FILE *file, const char *mode) {
    *self = (oc__tiff){ 0 };
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return false;
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, self);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, self);
    if (lseek(fileno(file), 0, SEEK_SET) == 0) self->handle = TIFFFdOpenExt(fileno(file), "TIFF", mode, options);
    TIFFOpenOptionsFree(options);
    return self->handle;
}

/* How the count comes back depends on who defined the tag: libtiff as it met it, or a host that uses GDAL. */
const void *oc__tiff_array(TIFF *handle, uint32_t tag, TIFFDataType type, size_t *count) {
    *count = 0;
    const TIFFField *field = TIFFFindField(handle, tag, TIFF_ANY);
    if (!field || TIFFFieldDataType(field) != type) return NULL;
    void *values = NULL;
    uint32_t wide = 0;
    uint16_t narrow = 0;
    if (!TIFFFieldPassCount(field)) {
        if (type == TIFF_ASCII && TIFFGetField(handle, tag, &values) && values) *count = strlen(values);
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        if (TIFFGetField(handle, tag, &wide, &values)) *count = wide;
    } else if (TIFFGetField(handle, tag, &narrow, &values)) {
        *count = narrow;
    }
    return *count ? values : NULL;
}

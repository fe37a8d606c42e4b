/* The GL side of a 2D texture. It always moves whole. */
#include "gl/shared.h"

#include <stdlib.h>

static const struct {
    unsigned internal;
    unsigned layout;
    unsigned type;
} formats[] = {
    [OC_R8] = { GL_R8, GL_RED, GL_UNSIGNED_BYTE },
    [OC_RG8] = { GL_RG8, GL_RG, GL_UNSIGNED_BYTE },
    [OC_RGBA8] = { GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE },
    [OC_R16] = { GL_R16, GL_RED, GL_UNSIGNED_SHORT },
    [OC_RGBA16] = { GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT },
    [OC_R16F] = { GL_R16F, GL_RED, GL_HALF_FLOAT },
    [OC_RG16F] = { GL_RG16F, GL_RG, GL_HALF_FLOAT },
    [OC_RGBA16F] = { GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT },
    [OC_R32F] = { GL_R32F, GL_RED, GL_FLOAT },
    [OC_RG32F] = { GL_RG32F, GL_RG, GL_FLOAT },
    [OC_RGBA32F] = { GL_RGBA32F, GL_RGBA, GL_FLOAT },
    [OC_RGBA8UI] = { GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE },
    [OC_R32UI] = { GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT },
    [OC_RGBA32UI] = { GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT },
    [OC_R32I] = { GL_R32I, GL_RED_INTEGER, GL_INT },
    [OC_RGBA32I] = { GL_RGBA32I, GL_RGBA_INTEGER, GL_INT },
};

enum {
    SETTINGS = 5
};

/* All that a 2D transfer reads, for uploads and for downloads. Rows with no padding need 1 for the first, else 0. */
static const struct {
    unsigned buffer;
    unsigned binding;
    unsigned settings[SETTINGS];
} directions[] = {
    { GL_PIXEL_UNPACK_BUFFER,
      GL_PIXEL_UNPACK_BUFFER_BINDING,
      { GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES } },
    { GL_PIXEL_PACK_BUFFER,
      GL_PIXEL_PACK_BUFFER_BINDING,
      { GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES } },
};

typedef struct host_state {
    bool downloads;
    unsigned texture;
    int buffer;
    int settings[SETTINGS];
} host_state;

static unsigned bind_texture(const oc__gl *gl, unsigned name) {
    int previous = 0;
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &previous);
    gl->BindTexture(GL_TEXTURE_2D, name);
    return (unsigned)previous;
}

static host_state begin_transfer(const oc__gl *gl, unsigned texture, unsigned buffer, bool downloads) {
    host_state saved = { .downloads = downloads, .texture = bind_texture(gl, texture) };
    gl->GetIntegerv(directions[downloads].binding, &saved.buffer);
    gl->BindBuffer(directions[downloads].buffer, buffer);
    for (size_t i = 0; i < SETTINGS; i++) {
        gl->GetIntegerv(directions[downloads].settings[i], &saved.settings[i]);
        gl->PixelStorei(directions[downloads].settings[i], i == 0);
    }
    return saved;
}

static void end_transfer(const oc__gl *gl, const host_state *saved) {
    for (size_t i = 0; i < SETTINGS; i++) gl->PixelStorei(directions[saved->downloads].settings[i], saved->settings[i]);
    gl->BindBuffer(directions[saved->downloads].buffer, (unsigned)saved->buffer);
    gl->BindTexture(GL_TEXTURE_2D, saved->texture);
}

static void upload(const oc__gl *gl, const oc_image_shape *shape, const oc_region *part, const void *pixels) {
    const oc_region whole = { .width = shape->width, .height = shape->height };
    if (!part) part = &whole;
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, (int)part->x, (int)part->y, (int)part->width, (int)part->height,
                      formats[shape->format].layout, formats[shape->format].type, pixels);
}

void oc__gl_texture_write(const oc__gl *gl, const oc__shared *shared, const oc_region *part, const void *pixels) {
    host_state saved = begin_transfer(gl, shared->name, 0, false);
    upload(gl, &shared->storage->shape, part, pixels);
    end_transfer(gl, &saved);
}

static int of_level(const oc__gl *gl, unsigned which) {
    int value = 0;
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, 0, which, &value);
    return value;
}

static oc_status require_textures(const oc__gl *gl) {
    return gl->has_textures ? OC_OK : oc__error(OC_ERROR_UNSUPPORTED, "sharing a texture needs desktop GL");
}

oc_status oc__gl_texture_fits(const oc__gl *gl, const oc_image_shape *shape) {
    int most = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (shape->width <= (size_t)most && shape->height <= (size_t)most) return require_textures(gl);
    return oc__error(OC_ERROR_UNSUPPORTED, "GL's textures can be at most %d pixels a side", most);
}

static oc_status create(const oc__gl *gl, oc__shared *shared, const void *data) {
    const oc_image_shape *shape = &shared->storage->shape;
    void *zeros = data ? NULL : calloc(shared->storage->bytes, 1);
    if (!data && !zeros) return oc__error_memory();
    unsigned layout = formats[shape->format].layout;
    unsigned internal = shared->internal_format = formats[shape->format].internal;
    int width = (int)shape->width;
    int height = (int)shape->height;
    gl->GenTextures(1, &shared->name);
    host_state saved = begin_transfer(gl, shared->name, 0, false);
    if (shared->carrier.memory_object)
        gl->TexStorageMem2DEXT(GL_TEXTURE_2D, 1, internal, width, height, shared->carrier.memory_object, 0);
    else
        gl->TexImage2D(GL_TEXTURE_2D, 0, (int)internal, width, height, 0, layout, formats[shape->format].type, NULL);
    bool allocated = of_level(gl, GL_TEXTURE_WIDTH) != 0;
    if (allocated) upload(gl, shape, NULL, data ? data : zeros);
    /* GL's default filter wants mipmaps, and samples black without them. Integers cannot be blended. */
    int filter = layout == GL_RED_INTEGER || layout == GL_RGBA_INTEGER ? GL_NEAREST : GL_LINEAR;
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    end_transfer(gl, &saved);
    free(zeros);
    return allocated ? OC_OK : oc__error(OC_ERROR_MEMORY, "GL cannot allocate the texture");
}

static void destroy(const oc__gl *gl, unsigned name) {
    gl->DeleteTextures(1, &name);
}

static oc_format format_of(const oc__gl *gl, unsigned internal) {
    /* An sRGB texture's bytes move as they are. An unsized format has the size that the driver chose. */
    if (internal == GL_SRGB8_ALPHA8) return OC_RGBA8;
    for (unsigned format = OC_R8; format < OC__LENGTH(formats); format++)
        if (formats[format].internal == internal ||
            (formats[format].layout == internal && of_level(gl, GL_TEXTURE_RED_SIZE) == 8))
            return (oc_format)format;
    return OC_FORMAT_NONE;
}

static oc_status inspect(const oc__gl *gl, unsigned name, oc_image_shape *shape, unsigned *internal, bool *immutable) {
    if (!gl->IsTexture(name))
        return oc__error(OC_ERROR_GL, "%u is no GL texture in this context. Has it been deleted, or never been bound?",
                         name);
    /* Before GL 4.5 the only way to ask is to bind it, which leaves an error if it is of another kind. */
    int target = GL_TEXTURE_2D;
    if (gl->GetTextureParameteriv) gl->GetTextureParameteriv(name, GL_TEXTURE_TARGET, &target);
    unsigned host_binding = target == GL_TEXTURE_2D ? bind_texture(gl, name) : 0;
    int bound = 0;
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    if ((unsigned)bound != name) return oc__error(OC_ERROR_UNSUPPORTED, "GL texture %u is no GL_TEXTURE_2D", name);

    int fixed = 0;
    if (gl->has_texture_storage) gl->GetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_FORMAT, &fixed);
    *immutable = fixed;
    *internal = (unsigned)of_level(gl, GL_TEXTURE_INTERNAL_FORMAT);
    *shape = (oc_image_shape){ format_of(gl, *internal), (size_t)of_level(gl, GL_TEXTURE_WIDTH),
                               (size_t)of_level(gl, GL_TEXTURE_HEIGHT), 0 };
    gl->BindTexture(GL_TEXTURE_2D, host_binding);
    return OC_OK;
}

oc_status oc__gl_texture_shape(const oc__gl *gl, unsigned name, oc_image_shape *shape, unsigned *internal_format) {
    oc_status status = require_textures(gl);
    if (!status) status = inspect(gl, name, shape, internal_format, &(bool){ false });
    if (status) return status;
    if (!shape->width || !shape->height)
        return oc__error(OC_ERROR_GL, "GL texture %u has no pixels at level 0. Call glTexImage2D first.", name);
    if (shape->format) return OC_OK;
    return oc__error(OC_ERROR_UNSUPPORTED,
                     "GL texture %u has the internal format 0x%X, which OpenCL lacks. Use one of oc_format's, such as "
                     "GL_RGBA8.",
                     name, *internal_format);
}

bool oc__gl_texture_is_plain(const oc__shared *shared) {
    return shared->internal_format != GL_SRGB8_ALPHA8;
}

static oc_status verify(const oc__gl *gl, const oc__shared *shared, bool *immutable) {
    const oc_image_shape *expected = &shared->storage->shape;
    oc_image_shape shape;
    oc_status status = inspect(gl, shared->name, &shape, &(unsigned){ 0 }, immutable);
    if (status ||
        (shape.format == expected->format && shape.width == expected->width && shape.height == expected->height))
        return status;
    return oc__error(OC_ERROR_GL,
                     "GL texture %u was resized from %zu x %zu to %zu x %zu, or given another format. Destroy the "
                     "oc_image, and wrap it again.",
                     shared->name, expected->width, expected->height, shape.width, shape.height);
}

static void copy(const oc__gl *gl, const oc__shared *shared, oc__range range, bool to_carrier) {
    (void)range;
    const oc_image_shape *shape = &shared->storage->shape;
    host_state saved = begin_transfer(gl, shared->name, shared->carrier.name, to_carrier);
    if (to_carrier)
        gl->GetTexImage(GL_TEXTURE_2D, 0, formats[shape->format].layout, formats[shape->format].type, NULL);
    else
        upload(gl, shape, NULL, NULL);
    end_transfer(gl, &saved);
}

static void clear(const oc__gl *gl, const oc__shared *shared, oc__range range) {
    void *zeros = calloc(range.end, 1);
    if (zeros) oc__gl_texture_write(gl, shared, NULL, zeros);
    free(zeros);
}

const oc__object_kind oc__texture_objects = { create, destroy, verify, copy, clear };

#include "attribute.h"

#include "records.h"

#include <ocius/buffer.h>

#define MOST_POINTS ((size_t)1 << 31)

bool oc__is_own(const oc__caller *caller, const oc_buffer *buffer, const char *field) {
    return oc_buffer_locate(buffer).env == caller->env ||
           oc__decline(caller, ".%s is a buffer of another environment", field);
}

bool oc__retain(oc_buffer **buffer) {
    if (!*buffer) return true;
    *buffer = oc_buffer_slice(*buffer, 0, oc_buffer_count(*buffer));
    return *buffer != NULL;
}

static unsigned format_of(oc_type type) {
    switch (type) {
    case OC_PACKED_FLOAT3:
    case OC_FLOAT3: return OC__FLOATS_3;
    case OC_FLOAT4: return OC__FLOATS_4;
    case OC_PACKED_UCHAR3:
    case OC_UCHAR3: return OC__BYTES_3;
    case OC_UCHAR4: return OC__BYTES_4;
    default: return OC__ABSENT;
    }
}

static bool resolve(const oc__caller *caller, const oc_attribute *attribute, const char *field, bool is_colour,
                    oc__stream *stream) {
    static const size_t bytes_read[] = {
        [OC__FLOATS_3] = 12, [OC__FLOATS_4] = 16, [OC__BYTES_3] = 3, [OC__BYTES_4] = 4
    };
    if (!oc__is_own(caller, attribute->buffer, field)) return false;
    oc_type type = attribute->type ? attribute->type : oc_buffer_type(attribute->buffer);
    unsigned format = format_of(type);
    if (!format || (!is_colour && format >= OC__BYTES_3))
        return oc__decline(caller, ".%s needs a .type of OC_PACKED_FLOAT3, OC_FLOAT3 or OC_FLOAT4%s", field,
                           is_colour ? ", or OC_UCHAR4 or OC_PACKED_UCHAR3" : "");
    oc_buffer_place place = oc_buffer_locate(attribute->buffer);
    size_t stride = place.element > oc_type_size(type) ? place.element : oc_type_size(type);
    if (attribute->stride) stride = attribute->stride;
    size_t bytes = oc_buffer_bytes(attribute->buffer);
    if (stride > UINT32_MAX || attribute->offset > bytes)
        return oc__decline(caller, ".%s has a stride or an offset past its buffer's end", field);
    bool is_aligned = (stride | (place.position + attribute->offset)) % 4 == 0;
    if (format < OC__BYTES_3 && !is_aligned)
        return oc__decline(caller, ".%s holds floats, so its stride and offset must be multiples of 4", field);
    bytes -= attribute->offset;
    size_t count = bytes < bytes_read[format] ? 0 : (bytes - bytes_read[format]) / stride + 1;
    if (format == OC__BYTES_4 && is_aligned) format = OC__WORD;
    *stream = (oc__stream){ attribute->buffer, { place.offset + attribute->offset, stride, format, count } };
    return true;
}

bool oc__points_resolve(const oc__caller *caller, const oc_points *points, oc__stream *positions, oc__stream *colours) {
    *positions = *colours = (oc__stream){ 0 };
    if (!oc__is_present(caller, points->positions.buffer, "the buffer of positions") ||
        !resolve(caller, &points->positions, "positions", false, positions) ||
        (points->colours.buffer && !resolve(caller, &points->colours, "colours", true, colours)))
        return false;
    size_t held = (size_t)positions->layout.count;
    size_t count = points->count ? points->count : held;
    if (count > held) return oc__decline(caller, ".count is %zu, but .positions holds %zu", count, held);
    if (count > MOST_POINTS) return oc__decline(caller, "there are %zu points, and the limit is 2^31", count);
    if (colours->buffer && colours->layout.count < count)
        return oc__decline(caller, ".colours holds %zu, for %zu points", (size_t)colours->layout.count, count);
    positions->layout.count = count;
    return true;
}

bool oc__indices_resolve(const oc__caller *caller, oc_buffer *buffer, oc__stream *indices) {
    *indices = (oc__stream){ 0 };
    if (!buffer) return true;
    oc_type type = oc_buffer_type(buffer);
    if (!oc__is_own(caller, buffer, "indices")) return false;
    if ((type != OC_UINT && type != OC_USHORT) || oc_buffer_count(buffer) > MOST_POINTS)
        return oc__decline(caller, ".indices must be up to 2^31 of OC_UINT or OC_USHORT");
    *indices = (oc__stream){ buffer,
                             { oc_buffer_locate(buffer).offset, oc_type_size(type),
                               type == OC_UINT ? OC__WORD : OC__SHORT, oc_buffer_count(buffer) } };
    return true;
}

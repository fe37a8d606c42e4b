// Copies a depth texture into a buffer, row by row.
#extension GL_ARB_compute_shader : require
#extension GL_ARB_shader_storage_buffer_object : require
layout(local_size_x = 16, local_size_y = 16) in;
uniform sampler2D depths;
layout(std430) buffer Copy { float copy[]; };

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = textureSize(depths, 0);
    if (all(lessThan(at, size))) copy[at.y * size.x + at.x] = texelFetch(depths, at, 0).x;
}

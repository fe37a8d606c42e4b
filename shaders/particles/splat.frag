// Shows the pixels of kernels/particles/splat.cl.
uniform usamplerBuffer pixels;
uniform vec4 place, look; // As in splat.vert.
layout(location = 0) out vec4 colour;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy - place.xy);
    uvec2 pixel = texelFetch(pixels, at.y * int(place.z) + at.x).xy;
#if OPAQUE
    if (pixel.y == 0xffffffffu) discard;
    gl_FragDepth = uintBitsToFloat(look.y > 0.0 ? 0x3f800000u - pixel.y : pixel.y);
    colour = vec4(vec3(ivec3(uvec3(pixel.x, pixel.x >> 8, pixel.x >> 16) & 255u)) * look.x, 1);
#else
    ivec3 fields = ivec3(uvec3(pixel.x, pixel.x >> 21 | pixel.y << 11, pixel.y >> 10) & 0x1fffffu);
    vec3 light = int(pixel.y) < 0 ? intBitsToFloat(fields << 10) : vec3(fields);
    // Past this a half-float target would hold infinities.
    colour = vec4(min(light * look.x, 32768.0), 0);
#endif
}

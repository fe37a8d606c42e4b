// A corner of a tile of the viewport. Tiles that nothing fell in give no area.
uniform usamplerBuffer pixels;
uniform vec4 place; // The viewport.
uniform vec4 look;  // The brightness of one unit, whether greater depths are nearer, and the sign of y.

void main() {
    ivec2 size = ivec2(place.zw);
    int tile = gl_VertexID / 6, corner = gl_VertexID % 6, columns = (size.x + TILE - 1) / TILE;
    ivec2 at = ivec2(tile % columns, tile / columns);
    if (texelFetch(pixels, size.x * size.y + tile).x != 0u) at += ivec2(0x32 >> corner & 1, 0x2c >> corner & 1);
    gl_Position = vec4((vec2(min(at * TILE, size)) / place.zw * 2.0 - 1.0) * vec2(1, look.z), 0, 1);
}

// One triangle that covers the viewport, at the far plane.
out vec2 place;

void main() {
    place = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0;
    gl_Position = vec4(place * 2.0 - 1.0, 1, 1);
}

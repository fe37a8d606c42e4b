layout(location = 0) in vec2 position;
layout(location = 1) in vec4 vertex_colour;
uniform vec2 scale;
out vec4 colour;

void main() {
    colour = vertex_colour;
    gl_Position = vec4(vec2(2, -2) * position * scale + vec2(-1, 1), 0, 1);
}

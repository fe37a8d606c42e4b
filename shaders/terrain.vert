layout(location = 0) in vec3 position;
out vec3 world;

void main() {
    world = position;
    gl_Position = to_clip * vec4(position, 1);
}

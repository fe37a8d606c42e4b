in vec2 within;
flat in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(colour * max(1.0 - dot(within, within), 0.0), 0);
}

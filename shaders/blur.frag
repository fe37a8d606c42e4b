// Four filtered taps: a small blur, whether the target is half or twice the source's size.
uniform sampler2D image;
in vec2 place;
out vec4 pixel;

void main() {
    vec4 offset = vec4(1, 1, -1, -1) * 0.9 / vec2(textureSize(image, 0)).xyxy;
    pixel = 0.25 * (texture(image, place + offset.xy) + texture(image, place + offset.zy) +
                    texture(image, place + offset.xw) + texture(image, place + offset.zw));
}

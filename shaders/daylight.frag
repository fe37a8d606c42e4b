// A clear sky, which meets the terrain's haze at the horizon.
uniform vec3 haze;
in vec2 place;
out vec4 pixel;

void main() {
    vec3 ray = normalize(forward.xyz + right.xyz * (place.x * 2.0 - 1.0) + up.xyz * (place.y * 2.0 - 1.0));
    pixel = vec4(mix(haze, vec3(0.06, 0.17, 0.45), smoothstep(0.0, 0.6, ray.y)) + sun_colour * pow(towards_sun(ray), 2000.0), 1);
}

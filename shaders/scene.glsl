// What the scenes' shaders share: the view, the light, the sky and the sea.
layout(std140) uniform View {
    mat4 to_clip, to_eye, projection;
    vec4 eye;     // w: seconds
    vec4 right;
    vec4 up;      // w: a pixel's height at a distance of 1
    vec4 forward;
    vec4 sun;     // w: 1 if there is a sea
    vec4 vent;    // w: the glow's strength
};
uniform sampler2D noise;

const vec3 sun_colour = vec3(3.4, 1.65, 0.8);
const vec3 sky_light = vec3(0.13, 0.18, 0.32);
const vec3 glow_colour = vec3(1.0, 0.2, 0.035);

// From a dull red at 0 to nearly white at 1, brightening steeply.
vec3 incandescence(float heat) {
    float squared = heat * heat;
    return squared * vec3(1.0, 0.06 + 0.3 * squared, 0.008 + 0.07 * squared * squared);
}

float towards_sun(vec3 ray) {
    return 0.5 + 0.5 * dot(ray, sun.xyz);
}

vec3 haze_colour(vec3 ray) {
    float near = towards_sun(ray);
    near *= near;
    return mix(vec3(0.055, 0.06, 0.125), vec3(1.2, 0.42, 0.13), near * near * near);
}

vec3 clear_sky(vec3 ray) {
    float height = max(ray.y, 0.0);
    vec3 high = mix(vec3(0.026, 0.048, 0.125), vec3(0.003, 0.008, 0.032), sqrt(height));
    float near = towards_sun(ray);
    return mix(high, haze_colour(ray), exp(-height * (16.0 - 9.0 * near))) + sun_colour * 0.25 * pow(near, 300.0);
}

// The air is thickest near the sea.
vec3 hazed(vec3 colour, vec3 ray, float far, float height) {
    return mix(haze_colour(ray), colour, exp(-far * far * 0.7e-9 * exp(-max(height, 0.0) / 1400.0)));
}

vec3 glow_at(vec3 position, out vec3 towards) {
    vec3 offset = vent.xyz + vec3(0, 380, 0) - position;
    float squared = dot(offset, offset);
    towards = offset * inversesqrt(squared);
    return glow_colour * vent.w * 2.4e6 / (squared + 1.5e5);
}

// Swell and ripples, at scales and angles that hide the noise's repeats.
vec3 sea_colour(vec3 ray, vec3 position) {
    vec2 swell = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * position.xz / 9100.0).xy - 0.5;
    vec2 ripple = texture(noise, position.xz / 610.0 + 1.5 * swell + eye.w * 0.008).xy - 0.5;
    vec3 normal = normalize(vec3(ripple + 0.4 * swell, 7.0).xzy);
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y);
    float fresnel = 0.03 + 0.97 * pow(1.0 - max(-dot(ray, normal), 0.0), 5.0);
    vec3 to_glow;
    vec3 glow = glow_at(position, to_glow);
    vec3 sky = clear_sky(mirrored) + sun_colour * 3.0 * pow(towards_sun(mirrored), 900.0) +
               glow * 9.0 * pow(max(dot(mirrored, to_glow), 0.0), 220.0);
    return mix(vec3(0.003, 0.011, 0.022), sky, fresnel);
}

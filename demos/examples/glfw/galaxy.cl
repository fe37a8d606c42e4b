/*
 * Each star keeps to an ellipse, and each ellipse is turned a little further than the one inside it. Where they crowd,
 * arms appear. Change a number and save, while the program runs.
 */
#define SIZE 1.0f
#define TWIST 7.0f
#define ROUNDNESS 0.72f
#define TILT 0.55f

float2 turned(float2 point, float angle) {
    return cos(angle) * point + sin(angle) * (float2)(-point.y, point.x);
}

/* A star is x, y, radius and phase. The application chose the last two. */
kernel void orbit(global float4 *stars, float seconds) {
    size_t i = get_global_id(0);
    float radius = stars[i].z;
    float phase = stars[i].w;
    float2 on_ellipse = turned((float2)(radius, 0), phase + 0.1f * seconds / (radius + 0.1f)) * (float2)(1, ROUNDNESS);
    float2 scatter = turned((float2)(0.05f * sin(977 * phase), 0), 613 * phase);
    float2 on_disc = turned(on_ellipse, TWIST * radius + 0.05f * seconds) + scatter;
    stars[i].xy = SIZE * turned(on_disc * (float2)(1, TILT), 0.3f);
}

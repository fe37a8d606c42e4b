/* Fly over a land, sculpt it, and let the rain carve it. */
#include "embedded/daylight_frag.h"
#include "embedded/screen_vert.h"
#include "render/sky.h"
#include "scenes/terrain_land.h"
#include "support/gl_host.h"

#include <stdio.h>
#include <unistd.h>

enum {
    BRUSH,
    SIZE,
    RAIN,
    SUN,
    WORLD,
    CRUISE
};
static const char *const brushes[] = { "raise", "lower", "smooth", "flatten", "crater" };
static const char *const worlds[] = { "island", "endless" };
static control controls[] = { { "brush", 0, 0, 4, brushes },
                              { "size", 0.3F, 0.05F, 1.05F, NULL },
                              { "rain", 0, 0, 4, NULL },
                              { "sun", 0.35F, 0, 1, NULL },
                              { "world", 0, 0, 1, worlds },
                              { "cruise", 0, 0, 2, NULL },
                              { 0 } };

enum {
    RING_POINTS = 200
};

static const vec3 haze = { 0.6F, 0.69F, 0.8F };

static struct {
    land worlds[2]; /* Both are kept, so that no work is lost by a look at the other. */
    camera cameras[2];
    land *land;
    sky sky;
    oc_brush stroke;
    bool is_stroking;
    oc_buffer *ring_places, *ring;
    bool shows_ring;
    size_t steps_since_rain;
} shown;

static void describe(stage *on) {
    const oc_heightfield field = oc_terrain_heightfield(shown.land->terrain);
    snprintf(on->description, sizeof on->description, "%zu x %zu heights", field.columns, field.rows);
}

static void report(stage *on, bool succeeded) {
    describe(on);
    if (!succeeded) snprintf(on->description, sizeof on->description, "%.190s", oc_last_error());
    shown.steps_since_rain = SIZE_MAX;
}

static void fly(const stage *on, float seconds) {
    camera *self = on->camera;
    const float way = 0.6F * self->distance * seconds;
    const float ahead = on->steering[2] + controls[CRUISE].value;
    self->target[0] += way * (on->steering[0] * cosf(self->yaw) - ahead * sinf(self->yaw));
    self->target[1] += way * on->steering[1];
    self->target[2] -= way * (on->steering[0] * sinf(self->yaw) + ahead * cosf(self->yaw));

    view from = camera_view(self, 1, 1, 0);
    const float floor =
        fmaxf(oc_terrain_height(shown.land->terrain, from.eye[0], from.eye[2]), shown.land->has_sea ? 0 : -INFINITY);
    self->target[1] += fmaxf(floor + self->distance / 6 - from.eye[1], 0);
    if (!shown.land->is_endless) return;
    vec3 eye = { from.eye[0], from.eye[1], from.eye[2] };
    oc_terrain_follow(shown.land->terrain, eye);
    for (int i = 0; i < 3; i++) self->target[i] += eye[i] - from.eye[i];
}

static void place_ring(const oc_brush *brush) {
    float places[RING_POINTS][2];
    for (int i = 0; i < RING_POINTS; i++) {
        places[i][0] = brush->x + brush->radius * cosf((float)i * GLM_PIf * 2 / RING_POINTS);
        places[i][1] = brush->z + brush->radius * sinf((float)i * GLM_PIf * 2 / RING_POINTS);
    }
    oc_write(shown.ring_places, places);
    oc_terrain_probe_buffer(shown.land->terrain, shown.ring_places, shown.ring);
}

static void sculpt(const pointer *hand, float distance, float seconds) {
    const oc_ray ray = { { hand->eye[0], hand->eye[1], hand->eye[2] },
                         .direction = { hand->ray[0], hand->ray[1], hand->ray[2] } };
    oc_terrain_hit hit;
    oc_brush *brush = &shown.stroke;
    shown.is_stroking &= hand->is_down && !hand->was_pressed;
    shown.shows_ring = !oc_terrain_cast(shown.land->terrain, &ray, 1, &hit) && hit.distance > 0;
    if (!shown.shows_ring) return;
    const float radius = 0.15F * distance * controls[SIZE].value;
    const float strengths[] = { 0.5F * radius * seconds, 0.5F * radius * seconds, fminf(20 * seconds, 1),
                                fminf(4 * seconds, 1), shown.is_stroking ? 0 : 0.3F * radius };
    *brush = (oc_brush){ (oc_brush_kind)controls[BRUSH].value,
                         hit.position[0],
                         hit.position[2],
                         radius,
                         strengths[(int)controls[BRUSH].value],
                         shown.is_stroking ? brush->height : hit.position[1],
                         shown.is_stroking };
    if (hand->is_down || hand->was_pressed) {
        oc_terrain_brush(shown.land->terrain, brush);
        shown.is_stroking = true;
    }
    place_ring(brush);
}

/* After the rain the rivers run on for a while. */
static void weather(float seconds) {
    const size_t running_off = 1500;
    const size_t steps = seconds > 0 ? 6 : 0;
    const float rain = controls[RAIN].value;
    if (rain > 0) shown.steps_since_rain = 0;
    if (shown.steps_since_rain >= running_off) return;
    oc_terrain_erode(shown.land->terrain,
                     &(oc_erosion){ rain, .evaporation = rain > 0 ? 1 : 4, .talus = 0.8F,
                                    .has_sea = shown.land->has_sea, .open_edges = true,
                                    .continues = shown.is_stroking },
                     steps);
    shown.steps_since_rain += steps;
}

static void change_world(stage *on) {
    const size_t wanted = (size_t)controls[WORLD].value;
    if (shown.land == &shown.worlds[wanted]) return;
    shown.cameras[1 - wanted] = *on->camera;
    if (shown.worlds[wanted].terrain) *on->camera = shown.cameras[wanted];
    bool exists = shown.worlds[wanted].terrain || land_generate(&shown.worlds[wanted], on, wanted == 1);
    controls[WORLD].value = (float)(exists ? wanted : 1 - wanted);
    if (exists) shown.land = &shown.worlds[wanted];
    report(on, exists);
}

static void step(stage *on, float seconds) {
    change_world(on);
    sculpt(&on->pointer, on->camera->distance, seconds);
    weather(seconds);
    fly(on, seconds);
}

static void start(void) {
    land_restore(shown.land);
    shown.steps_since_rain = SIZE_MAX;
}

static void open_file(stage *on, const char *path) {
    report(on, land_load(shown.land, on, path));
}

static bool save(stage *on, const char *path) {
    bool saved = land_save(shown.land, path);
    snprintf(on->description, sizeof on->description, saved ? "saved %.190s" : "%.190s",
             saved ? path : oc_last_error());
    return saved;
}

static void press(stage *on, int key) {
    if (key == GLFW_KEY_R) land_place_camera(shown.land, on->camera);
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_5) controls[BRUSH].value = (float)(key - GLFW_KEY_1);
    if (key == GLFW_KEY_T) controls[RAIN].value = controls[RAIN].value > 0 ? 0 : 1;
    if (key == GLFW_KEY_Z || key == GLFW_KEY_X) {
        controls[RAIN].value = 0;
        shown.steps_since_rain = SIZE_MAX;
        (key == GLFW_KEY_Z ? oc_terrain_undo : oc_terrain_redo)(shown.land->terrain);
    }
    if (key != GLFW_KEY_F2) return;
    char path[32];
    for (unsigned number = 1; snprintf(path, sizeof path, "terrain-%u.tif", number), access(path, F_OK) == 0;) number++;
    save(on, path);
}

static bool create(stage *on) {
    const char *path = on->options->heightmap;
    shown.land = &shown.worlds[(size_t)controls[WORLD].value];
    if (on->options->save && oc_heightmap_check_save(on->options->save, NULL) != OC_OK) return false;
    if (!(path ? land_load(shown.land, on, path) : land_generate(shown.land, on, controls[WORLD].value > 0)) ||
        !sky_create(&shown.sky))
        return false;
    describe(on);
    shown.ring_places = oc_buffer_create(on->env, &(oc_buffer_desc){ OC_FLOAT2, .count = RING_POINTS });
    shown.ring = oc_buffer_create(on->env, &(oc_buffer_desc){ OC_FLOAT8, .count = RING_POINTS });
    shown.sky.program = scene_shader_create(screen_vert, NULL, daylight_frag);
    glUseProgram(shown.sky.program);
    glUniform3f(glGetUniformLocation(shown.sky.program, "haze"), powf(haze[0], 2.2F), powf(haze[1], 2.2F),
                powf(haze[2], 2.2F));
    return shown.sky.program && shown.ring;
}

static void draw(const stage *on, const view *from) {
    const float height = GLM_PI_2f * controls[SUN].value;
    const lighting light = { { -0.94F * cosf(height), sinf(height), -0.34F * cosf(height), 0 }, { 0 } };
    const oc_camera eye = { from->to_eye[0], from->projection[0] };
    sky_begin(&shown.sky, from, &light);
    oc_terrain_set_sun(shown.land->terrain, light.sun[0], light.sun[1], light.sun[2]);
    oc_terrain_draw(shown.land->renderer, &eye,
                    &(oc_terrain_style){ .has_sea = shown.land->has_sea,
                                         .haze_colour = { haze[0], haze[1], haze[2] },
                                         .is_linear = true });
    sky_draw(&shown.sky);
    if (!shown.shows_ring) return;
    glDepthFunc(GL_ALWAYS);
    oc_points_draw(on->renderer, &(oc_points){ .positions = { shown.ring, .type = OC_PACKED_FLOAT3 } }, &eye,
                   &(oc_particle_style){ OC_BLEND_OPAQUE, .pixels = 2 });
}

static void destroy(void) {
    for (size_t i = 0; i < 2; i++) land_destroy(&shown.worlds[i]);
}

const scene terrain_scene = {
    "terrain", "sculpt   1-5: brush   Z, X: undo, redo   T: rain   WASD, QE: fly   F2: save   drop a heightmap",
    controls,  create,
    start,     step,
    draw,      destroy,
    NULL,      press,
    open_file, save
};

#include "gl/share_group.h"

#include "runtime/error.h"
#include "runtime/os.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

oc_status oc__share_group_mark(const oc__gl *gl, uint64_t env_id, oc__share_group *group) {
    snprintf(group->token, sizeof group->token, "// Ocius %" PRIu64 " %" PRId64, env_id, oc__os_now());
    group->shader = gl->CreateShader(GL_VERTEX_SHADER);
    if (!group->shader) return oc__error(OC_ERROR_GL, "GL cannot create an object. Is its context lost?");
    gl->ShaderSource(group->shader, 1, &(const char *){ group->token }, NULL);
    gl->Flush();
    return OC_OK;
}

bool oc__share_group_is_current(const oc__gl *gl, const oc__share_group *group) {
    char source[sizeof group->token] = "";
    if (!group->shader || !gl->IsShader(group->shader)) return false;
    gl->GetShaderSource(group->shader, sizeof source, NULL, source);
    return strcmp(source, group->token) == 0;
}

void oc__share_group_unmark(const oc__gl *gl, oc__share_group *group) {
    gl->DeleteShader(group->shader);
    group->shader = 0;
}

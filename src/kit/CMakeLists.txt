# Goes into both the particles and the terrain.
add_library(ocius_kit OBJECT EXCLUDE_FROM_ALL camera.c checks.c depth.c functions.c shader.c state.c upload.c)
ocius_library_code(ocius_kit)
target_include_directories(ocius_kit PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(ocius_kit SYSTEM PRIVATE ${OCIUS_GL_INCLUDE})
ocius_embed(ocius_kit shaders/kit/depth.comp)

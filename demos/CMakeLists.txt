find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(GLFW QUIET IMPORTED_TARGET GLOBAL glfw3>=3.3)
    pkg_check_modules(EGL QUIET IMPORTED_TARGET GLOBAL egl)
    pkg_check_modules(GL QUIET IMPORTED_TARGET GLOBAL gl)
    pkg_check_modules(CGLM QUIET cglm)
    pkg_check_modules(CJSON QUIET IMPORTED_TARGET GLOBAL libcjson)
    pkg_check_modules(STB QUIET stb)
endif()
find_package(PNG QUIET)
find_package(TIFF 4.5 QUIET)
find_program(OCIUS_GLAD glad)
if(OCIUS_GLAD)
    # GLAD has no --version; only the second has this flag.
    execute_process(COMMAND ${OCIUS_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
    string(REGEX MATCH "--merge" GLAD_2_FOUND "${glad_help}")
endif()
ocius_require(OCIUS_DEMOS GLFW_FOUND EGL_FOUND GL_FOUND CGLM_FOUND CJSON_FOUND STB_FOUND PNG_FOUND TIFF_FOUND
    GLAD_2_FOUND)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h VERBATIM
    COMMAND ${OCIUS_GLAD} --quiet --reproducible --api gl:core=4.6 --extensions= --out-path ${glad} c)
add_library(ocius_glad STATIC ${glad}/src/gl.c)
target_include_directories(ocius_glad SYSTEM PUBLIC ${glad}/include)

# What the demo, the tests and the benchmark all need in order to play a GL application.
add_library(ocius_demo_support STATIC support/clock.c support/files.c support/gl_host.c support/numbers.c support/shader.c)
ocius_own_code(ocius_demo_support)
target_include_directories(ocius_demo_support PUBLIC .)
target_compile_definitions(ocius_demo_support PUBLIC _GNU_SOURCE GLFW_INCLUDE_NONE EGL_NO_X11)
target_link_libraries(ocius_demo_support PUBLIC Ocius::ocius ocius_glad PkgConfig::GLFW PkgConfig::EGL m)

add_executable(ocius-demo
    shell/main.c shell/camera.c shell/controls.c shell/film.c shell/hud.c shell/input.c shell/options.c shell/output.c
    shell/reloader.c shell/stage.c shell/stb.c
    render/sky.c render/smoke.c render/textures.c render/terrain.c
    scenes/fireworks.c scenes/galaxy.c scenes/multi.c scenes/sand.c scenes/terrain.c scenes/terrain_land.c
    scenes/volcano.c scenes/volcano_ground.c)
ocius_own_code(ocius-demo)
ocius_embed(ocius-demo kernels/demos/attractor.cl kernels/demos/galaxy.cl kernels/demos/volcano.cl kernels/common/hash.h kernels/common/heightfield.h
    shaders/scene.glsl shaders/screen.vert shaders/sky.frag shaders/terrain.vert shaders/terrain.frag
    shaders/daylight.frag shaders/floor.frag shaders/smoke.vert shaders/smoke.geom shaders/smoke.frag
    shaders/blur.frag shaders/develop.frag shaders/hud.vert shaders/hud.frag)
target_include_directories(ocius-demo SYSTEM PRIVATE ${STB_INCLUDE_DIRS} ${CGLM_INCLUDE_DIRS})
target_link_libraries(ocius-demo PRIVATE
    ocius_demo_support Ocius::particles Ocius::terrain Ocius::terrain_io PkgConfig::CJSON PNG::PNG)
if(OCIUS_INSTALL)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(ocius-demo PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
    install(TARGETS ocius-demo)
endif()

add_executable(ocius-example-wave examples/wave.c)
ocius_own_code(ocius-example-wave)
target_link_libraries(ocius-example-wave PRIVATE Ocius::ocius PkgConfig::GLFW PkgConfig::GL)

add_executable(ocius-example-sparks examples/sparks.c)
ocius_own_code(ocius-example-sparks)
target_link_libraries(ocius-example-sparks PRIVATE Ocius::particles PkgConfig::GLFW PkgConfig::GL)

add_executable(ocius-example-two-tasks examples/two_tasks.c)
ocius_own_code(ocius-example-two-tasks)
target_link_libraries(ocius-example-two-tasks PRIVATE Ocius::multi)

pkg_check_modules(MPI QUIET IMPORTED_TARGET ompi-c)
if(MPI_FOUND)
    add_executable(ocius-example-mpi examples/mpi_erode.c)
    ocius_own_code(ocius-example-mpi)
    target_link_libraries(ocius-example-mpi PRIVATE Ocius::terrain PkgConfig::MPI)
endif()

# Each folder is a project of its own. These builds of them run from the repository's root, wherever that is moved.
function(ocius_example folder kernel_file)
    list(TRANSFORM ARGN PREPEND examples/${folder}/)
    add_executable(ocius-example-${folder} ${ARGN})
    ocius_own_code(ocius-example-${folder})
    target_compile_definitions(ocius-example-${folder} PRIVATE KERNEL_FILE="demos/examples/${folder}/${kernel_file}")
    target_link_libraries(ocius-example-${folder} PRIVATE Ocius::ocius)
    set_target_properties(ocius-example-${folder} PROPERTIES BUILD_RPATH_USE_ORIGIN ON)
endfunction()

ocius_example(glfw galaxy.cl main.c renderer.c)
target_link_libraries(ocius-example-glfw PRIVATE ocius_glad PkgConfig::GLFW)

ocius_example(headless knot.cl main.c renderer.c)
target_link_libraries(ocius-example-headless PRIVATE PkgConfig::EGL PkgConfig::GL)

pkg_check_modules(SDL_AND_EPOXY QUIET IMPORTED_TARGET sdl2 epoxy)
include(CheckLanguage)
if(NOT CMAKE_CXX_COMPILER)
    # Or a miss would be remembered after the compiler has been installed.
    unset(CMAKE_CXX_COMPILER CACHE)
endif()
check_language(CXX)
if(SDL_AND_EPOXY_FOUND AND CMAKE_CXX_COMPILER)
    enable_language(CXX)
    find_package(Threads REQUIRED)
    ocius_example(cloth cloth.cl main.cpp renderer.cpp solver.cpp)
    set_target_properties(ocius-example-cloth PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_link_libraries(ocius-example-cloth PRIVATE Threads::Threads PkgConfig::SDL_AND_EPOXY)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(GLFW QUIET IMPORTED_TARGET GLOBAL glfw3>=3.3)
    pkg_check_modules(EGL QUIET IMPORTED_TARGET GLOBAL egl)
    pkg_check_modules(CGLM QUIET IMPORTED_TARGET cglm)
    pkg_check_modules(CJSON QUIET IMPORTED_TARGET GLOBAL libcjson)
    pkg_check_modules(STB QUIET stb)
endif()
find_package(PNG QUIET)
find_program(OCIUS_GLAD glad)
if(OCIUS_GLAD)
    # GLAD has no --version; only the second has this flag.
    execute_process(COMMAND ${OCIUS_GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
    string(REGEX MATCH "--merge" GLAD_2_FOUND "${glad_help}")
endif()
ocius_require(OCIUS_DEMOS GLFW_FOUND EGL_FOUND CGLM_FOUND CJSON_FOUND STB_FOUND PNG_FOUND GLAD_2_FOUND)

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

cmake_minimum_required(VERSION 3.21)
project(Galaxy LANGUAGES C)

find_package(Ocius 0.1 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_program(GLAD glad REQUIRED)

set(glad ${PROJECT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h VERBATIM
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad} c)
add_library(glad STATIC ${glad}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad}/include)

add_executable(galaxy main.c renderer.c)
target_compile_features(galaxy PRIVATE c_std_11)
target_compile_definitions(galaxy PRIVATE KERNEL_FILE="${PROJECT_SOURCE_DIR}/galaxy.cl")
target_link_libraries(galaxy PRIVATE Ocius::ocius glfw glad)

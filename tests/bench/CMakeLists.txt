find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

add_executable(ocius-bench main.c report.c timing.c allocations.c drawing.c raw.c
    futures.c handoff.c launch.c objects.c ranges.c startup.c transfer.c
    algo.c algo_inputs.c algo_others.c algo_peers.c multi.c particles_draw.c particles_step.c terrain.c)
target_include_directories(ocius-bench SYSTEM PRIVATE ${STB_INCLUDE_DIRS})
ocius_embed(ocius-bench tests/bench/peers/particles.comp)
ocius_own_code(ocius-bench)
target_compile_definitions(ocius-bench PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(ocius-bench PRIVATE
    ocius_demo_support Ocius::multi Ocius::particles Ocius::terrain Threads::Threads OpenCL::OpenCL PkgConfig::CJSON ${CMAKE_DL_LIBS} m)
add_subdirectory(peers)

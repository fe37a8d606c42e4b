find_package(OpenCL REQUIRED)

add_executable(ocius-bench main.c report.c timing.c allocations.c drawing.c raw.c
    futures.c handoff.c launch.c objects.c ranges.c startup.c transfer.c)
ocius_own_code(ocius-bench)
target_compile_definitions(ocius-bench PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(ocius-bench PRIVATE ocius_demo_support OpenCL::OpenCL PkgConfig::CJSON ${CMAKE_DL_LIBS})

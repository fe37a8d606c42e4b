# It links no OpenCL library: the ICD loader hands it the driver's functions.
add_library(ocius-test-layer MODULE calls.c devices.c entry.c events.c gl_contexts.c kernels.c references.c wrappers.c)
ocius_own_code(ocius-test-layer)
target_include_directories(ocius-test-layer PRIVATE ..)
target_include_directories(ocius-test-layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(ocius-test-layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(ocius-test-layer PRIVATE Threads::Threads)
set_target_properties(ocius-test-layer PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:ocius-tests>)

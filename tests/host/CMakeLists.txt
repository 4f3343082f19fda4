add_library(host_rig STATIC rig.c)
target_link_libraries(host_rig PUBLIC sim test_support)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    parlor_test(host_${name} ${source})
    target_link_libraries(host_${name} PRIVATE host_rig)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(parlorctl ${sources})
target_link_libraries(parlorctl PRIVATE node_io games metrics commit)

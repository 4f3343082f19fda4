file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(parlorctl ${sources})
embed(parlorctl repair.lua)
target_link_libraries(parlorctl PRIVATE node_io games metrics commit)

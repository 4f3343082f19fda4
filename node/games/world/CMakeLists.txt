file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(game_world STATIC ${sources})
target_link_libraries(game_world PUBLIC room)

foreach(map tavern empty)
    configure_file(data/${map}.json ${PARLOR_DATA_DIR}/world/${map}.json COPYONLY)
endforeach()

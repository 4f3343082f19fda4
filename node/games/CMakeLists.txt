# Each folder here is a game. Folder NAME builds the library game_NAME, which exports
# `const struct game NAME_game`, and puts any data that it reads under ${PARLOR_DATA_DIR}.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
add_library(games STATIC catalog.c)
target_link_libraries(games PUBLIC room common_io)

set(rows "")
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    add_subdirectory(${name})
    target_link_libraries(games PUBLIC game_${name})
    string(APPEND rows "GAME(${name})\n")
endforeach()
file(CONFIGURE OUTPUT games.inc CONTENT "${rows}")
target_include_directories(games PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB room CONFIGURE_DEPENDS room/*.c)
add_library(room STATIC ${room})
target_link_libraries(room PUBLIC common)

add_subdirectory(games)

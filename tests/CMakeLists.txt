include(${PROJECT_SOURCE_DIR}/cmake/mutate.cmake)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               DATA_DIR="${PARLOR_DATA_DIR}")
target_link_libraries(test_support PUBLIC games script limit node_io PkgConfig::CMOCKA)

# parlor_test(NAME SOURCE...): one cmocka program, run by ctest.
function(parlor_test name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 400)
endfunction()

# Every unit/AREA/TOPIC_test.c is a program named AREA_TOPIC_test.
file(GLOB units CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*/*_test.c)
foreach(unit ${units})
    string(REGEX REPLACE "unit/(.*)/(.*)\\.c" "\\1_\\2" name ${unit})
    parlor_test(${name} ${unit})
endforeach()
target_link_libraries(gateway_message_test PRIVATE route)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

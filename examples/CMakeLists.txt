# Into the data folder, which is installed whole. `parlorctl game new` copies starter/ from there.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM files CMakeLists.txt)
foreach(file ${files})
    configure_file(${file} ${PARLOR_DATA_DIR}/examples/${file} COPYONLY)
endforeach()

# The pure parts of the telnet door.
foreach(topic terminal screen console proxy)
    parlor_test(telnet_${topic}_test ${topic}_test.c)
    target_link_libraries(telnet_${topic}_test PRIVATE telnet_server)
endforeach()

add_library(store_model STATIC model.c copy.c)
target_link_libraries(store_model PUBLIC store)

add_library(store_contract OBJECT contract_test.c model_subject.c redis_subject.c)
target_link_libraries(store_contract PUBLIC store_model test_support)
parlor_test(store_contract_test)
target_link_libraries(store_contract_test PRIVATE store_contract)

# script_mutant(NAME CASE OLD NEW) runs the suite on a store.lua with one part of the fence cut out,
# and passes only if that case then fails.
function(script_mutant name case old new)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    mutate(node/store/store.lua "${old}" "${new}" ${folder}/store.lua)
    add_library(store_${name} OBJECT ${PROJECT_SOURCE_DIR}/node/store/script.c)
    set_target_properties(store_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    embed(store_${name} ${folder}/store.lua)
    parlor_test(store_${name}_test)
    target_link_libraries(store_${name}_test PRIVATE store_${name} store_contract)
    set_tests_properties(store_${name}_test PROPERTIES PASS_REGULAR_EXPRESSION "FAILED  \\] ${case}")
endfunction()

script_mutant(no_append_fence a_claim_fences_the_former_owners_appends
              "redis.call('XADD', log_key, epoch .. '-0'" "local _ = last or redis.call('XADD', log_key, epoch .. '-0'")
script_mutant(no_lease_fence a_claim_fences_the_former_owners_lease
              " or leased ~= tonumber(epoch)" "")
script_mutant(no_snapshot_fence a_claim_fences_the_former_owners_snapshots
              "leased > own or (last or 0) > own" "false")

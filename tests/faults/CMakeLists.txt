add_library(full_disk MODULE full_disk/full_disk.cpp)
target_link_libraries(full_disk PRIVATE ${CMAKE_DL_LIBS})
# PostgreSQL loads it, and has no sanitizer's runtime.
target_compile_options(full_disk PRIVATE -fno-sanitize=all)
target_link_options(full_disk PRIVATE -fno-sanitize=all)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(fault_run ${sources})
target_link_libraries(fault_run PRIVATE signalbox_test_support signalbox_server)
target_precompile_headers(fault_run PRIVATE ${SIGNALBOX_STANDARD_HEADERS} <random> <QProcess> <QTemporaryDir>)
add_dependencies(fault_run full_disk signalboxctl)

# The mutants are patched copies of one file each, so the product has no switch that turns a safeguard off.
function(signalbox_mutant output source find replace)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/mutants/mutate.cmake)
    add_custom_command(OUTPUT ${output} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/${source} -DOUTPUT=${output} -DFIND=${find}
                -DREPLACE=${replace} -P ${script}
        DEPENDS ${PROJECT_SOURCE_DIR}/${source} ${script})
endfunction()
signalbox_mutant(no_sending_mark.sql sql/functions/effects/ledger/claim_sends.sql
    "sending_at = case when not v_policy.delivers_into_database then p_now end" "sending_at = null")
signalbox_mutant(no_resend_guard.cpp engine/runtime/channels/curl_transfer.cpp
    "++transfer.m_requestsBegun > 1" "++transfer.m_requestsBegun < 0")

# The linker takes the patched object, and so leaves the engine's own in the archive.
add_executable(signalboxctl_no_resend_guard $<TARGET_OBJECTS:signalboxctl> no_resend_guard.cpp no_sending_mark.sql)
target_link_libraries(signalboxctl_no_resend_guard PRIVATE signalbox_private_database signalbox_server signalbox_oversight)
set_target_properties(signalboxctl_no_resend_guard PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)

# The next release, for UpgradeTest. Its migration takes a while, and fails if a send is under way.
signalbox_mutant(next_release.cpp engine/runtime/database/migrations.cpp "return found"
    "return withTheNextMigration(found)")
add_executable(signalboxctl_next $<TARGET_OBJECTS:signalboxctl> next_release.cpp)
target_compile_options(signalboxctl_next PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/mutants/next_migration.h)
target_link_libraries(signalboxctl_next PRIVATE signalbox_private_database signalbox_server signalbox_oversight)
set_target_properties(signalboxctl_next PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
add_dependencies(system_tests signalboxctl_next)

set(must_be_caught --events 20000 --faults 40 --expect-broken "no effect arrives twice")
add_test(NAME FaultRun COMMAND fault_run)
add_test(NAME FaultRunCatchesNoSendingMark
    COMMAND fault_run ${must_be_caught} --sql-patch ${CMAKE_CURRENT_BINARY_DIR}/no_sending_mark.sql)
add_test(NAME FaultRunCatchesNoResendGuard
    COMMAND fault_run ${must_be_caught} --worker $<TARGET_FILE:signalboxctl_no_resend_guard>)
signalbox_mutant(no_order.sql sql/functions/effects/next_of_key.sql
    "order by waits_for = 'turn', effect_id limit 1" "order by waits_for <> 'turn', effect_id desc limit 1")
target_sources(fault_run PRIVATE no_order.sql)
add_test(NAME FaultRunCatchesNoOrder
    COMMAND fault_run --events 10000 --faults 5 --expect-broken "no key's effects overtake each other"
            --sql-patch ${CMAKE_CURRENT_BINARY_DIR}/no_order.sql)
set_tests_properties(FaultRun FaultRunCatchesNoOrder FaultRunCatchesNoSendingMark FaultRunCatchesNoResendGuard PROPERTIES
    TIMEOUT 900 LABELS fault_run)

add_test(NAME BadWeek COMMAND fault_run --bad-weeks 1)
set_tests_properties(BadWeek PROPERTIES TIMEOUT 900 LABELS fault_run)

# Takes one mend out, and has the trouble that must then break the rule.
function(signalbox_week_mutant name source find replace trouble rule)
    signalbox_mutant(${name}.sql sql/functions/${source}.sql "${find}" "${replace}")
    target_sources(fault_run PRIVATE ${name}.sql)
    add_test(NAME BadWeekCatches${name} COMMAND fault_run --bad-weeks 1 --only ${trouble} --expect-broken ${rule}
        --sql-patch ${CMAKE_CURRENT_BINARY_DIR}/${name}.sql)
    set_tests_properties(BadWeekCatches${name} PROPERTIES TIMEOUT 900 LABELS fault_run)
endfunction()
signalbox_week_mutant(RetentionByAge maintenance/expired_events "p_position -> 'wanted'" "null"
    "a queue is paused" "every wait takes its event")
signalbox_week_mutant(OrderByClock match/accepts
    "e.seq > s.since_seq" "e.emitted_at >= (select since_at from signalbox.execution_log where id = s.execution_id)"
    "set back" "every wait takes its event")
signalbox_week_mutant(TimersLeftAhead worker/clock/follow_clock "v_stepped or p_thorough" "false"
    "an hour ahead" "a healthy queue and channel keep moving")
signalbox_week_mutant(ActionsLockTheMatcher database/locks/keep_definitions "signalbox.require_read_committed()" "signalbox.lock_matcher()"
    "each public function" "a healthy queue and channel keep moving")

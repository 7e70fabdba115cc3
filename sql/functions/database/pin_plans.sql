-- The only place that steers the planner. Runs with every migration. A setting holds for all that its function calls.
-- PlanTest takes each function off its list in turn, and each setting away, and fails if that does no harm.
create or replace function signalbox.pin_plans() returns void
language plpgsql volatile as $$
declare
    -- These read a few rows of tables that may be empty now and full a second later, and a connection keeps its plans.
    -- What they call is listed only if something unpinned calls it too, and so could make its plan first.
    c_pinned constant name[] := '{
        record_repeats, invoke_task, run_matcher, run_matcher_lane, unsubscribe, give_up_matching,
        claim_jobs, follow_up_executions, renew_jobs, stopped_jobs, release_jobs, defer_job, fail_job, complete_jobs,
        record_passes, record_together, record_actions,
        start_sends, send_contents, next_effect_due, claims_on, settle_effects, renew_effect_leases, held_effects,
        reclaim_expired_leases, doubt_forgotten_effects, expire_effects,
        live_work, pending_work, claim_questions, settle_by_receipts, plan_maintenance, remove_history,
        take_spans, index_stored_subjects, erase_from_events, end_erased_work,
        decide, reopen_effects, plan_replay, replay_events, retry_dispatch, cancel_executions, retry_executions, resume_wait, time_out_waits}';
    -- Their estimates are high enough for the server to compile them, which takes longer than running them.
    c_uncompiled constant name[] := '{changed_routes, erase_about, erase_field, findings, near_misses, restart_timers, wanted_events}';
    v_function record;
begin
    for v_function in
        select oid::regprocedure as signature, proname = any (c_pinned) as is_pinned from pg_proc
        where pronamespace = 'signalbox'::regnamespace and proname = any (c_pinned || c_uncompiled)
    loop
        -- A pinned query that has no index to use is charged so much that it too would be compiled.
        execute format('alter function %s set jit = off', v_function.signature);
        continue when not v_function.is_pinned;
        -- A scan is cheapest while a table is empty.
        execute format('alter function %s set enable_seqscan = off', v_function.signature);
        -- A bitmap is cheapest after a backlog. It reads a whole queue to find its head, and never learns to skip dead rows.
        execute format('alter function %s set enable_bitmapscan = off', v_function.signature);
        -- Planning a small batch again costs more than running it.
        execute format('alter function %s set plan_cache_mode = force_generic_plan', v_function.signature);
    end loop;
end
$$;

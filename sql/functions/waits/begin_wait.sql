-- Turns a running execution into a wait. The wait is not matched until look_back has seen it, which
-- happens under the matcher lock: every event is then either in the look-back index or yet to be dispatched.
create or replace function signalbox.begin_wait(
    p_execution_id uuid, p_token bigint, p_step text, p_event_name text, p_filter jsonb, p_timeout interval, p_only_later boolean)
returns void
language plpgsql volatile set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan
set lock_timeout = '1s' as $$
declare
    v_now      timestamptz := signalbox.now();
    v_void     text := signalbox.check_emit(p_event_name, p_filter, null, null);
    v_compiled record := signalbox.compile_filter(p_event_name, p_filter);
begin
    v_void := signalbox.require_listed(p_execution_id, p_event_name);
    with job as (
        delete from signalbox.jobs where execution_id = p_execution_id and token = p_token returning execution_id
    ), wait as (
        insert into signalbox.event_subscriptions
            (created_at, kind, event_name, filter, shape_id, probes, predicate, task_id, queue, execution_id, step,
             origin_seq, since_seq, deadline, taken)
        select v_now, 'wait', p_event_name, p_filter, v_compiled.shape_id, v_compiled.probes, v_compiled.predicate,
               x.task_id, x.queue, x.id, p_step,
               x.since_seq,
               case when p_only_later then nextval('signalbox.event_batches') else x.since_seq end,
               coalesce(v_now + p_timeout, 'infinity'),
               array_remove(array(select event_id from signalbox.execution_steps where execution_id = p_execution_id and kind = 'wait'), null)
        from job, signalbox.execution_log x where x.id = p_execution_id
        returning id
    )
    insert into signalbox.new_waits select id from wait;
    if not found then
        perform signalbox.hold_job(p_execution_id, p_token);
    end if;
end
$$;

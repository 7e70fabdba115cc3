-- For a lane whose head cannot be worked even alone: sets that event aside, pauses that schedule, or fails that wait's
-- execution. An operator can retry each. Returns which it was, or null if the lane has moved on.
create or replace function signalbox.give_up_matching(p_kind text, p_name text, p_head text, p_error text) returns text
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now   timestamptz := signalbox.now();
    v_event uuid;
    v_wait  signalbox.event_subscriptions;
begin
    perform signalbox.lock_matcher();
    if not exists (select from signalbox.matcher_lanes() where (kind, name, head) = (p_kind, p_name, p_head)) then
        return null;
    elsif p_kind = 'timers' then
        return null;
    elsif p_kind = 'schedules' then
        update signalbox.schedule_states set paused_by = 'the engine, as ' || p_error, stuck_at = next_at, next_at = null
        where name || ' ' || next_at = p_head;
        return 'the schedule ' || p_head;
    elsif p_kind = 'dispatch' or p_head like '%-%' then
        v_event := case p_kind when 'dispatch' then (signalbox.take_named_events(p_name, 1))[1] else p_head::uuid end;
        insert into signalbox.dispatch_failures (event_id, error, failed_at) values (v_event, p_error, v_now)
        on conflict (event_id) do update
        set error = p_error, failed_at = v_now, state = 'failed', settled_at = null, waits_due = false;
        return 'the event ' || v_event;
    end if;
    delete from signalbox.new_waits where subscription_id = p_head::bigint;
    for v_wait in
        select * from signalbox.unsubscribe(array(
            select id from signalbox.event_subscriptions
            where execution_id = (select execution_id from signalbox.event_subscriptions where id = p_head::bigint)))
        where id = p_head::bigint and (select true from signalbox.execution_outcomes o where o.execution_id = unsubscribe.execution_id) is null
    loop
        delete from signalbox.jobs where execution_id = v_wait.execution_id;
        insert into signalbox.execution_errors (execution_id, failed_at, step, error) values (v_wait.execution_id, v_now, v_wait.step, p_error);
        insert into signalbox.execution_outcomes (execution_id, finished_at, task_id, state, error)
        values (v_wait.execution_id, v_now, v_wait.task_id, 'failed', format('step %s: %s', coalesce(v_wait.step, 'cancel_on'), p_error));
    end loop;
    return 'the execution ' || v_wait.execution_id;
end
$$;

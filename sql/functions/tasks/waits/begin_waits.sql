-- Subscribes executions, whose jobs the caller holds, to what their wait and arm actions name. Nothing is matched until
-- look_back has seen it, which happens under the matcher lock: every event is then either in the look-back index or yet
-- to be dispatched.
create or replace function signalbox.begin_waits(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_awaited signalbox.awaited_event[] := array(
        with actions as materialized (
            select *, case when flag then nextval('signalbox.event_batches') end as later_than from unnest(p_actions))
        select row(execution_id, case kind when 'wait' then step end, kind = 'arm', n - 1, choice ->> 'event', choice -> 'filter',
                   later_than, coalesce(v_now + span, 'infinity'))::signalbox.awaited_event
        from actions, jsonb_array_elements(value) with ordinality choices(choice, n));
    v_arms    signalbox.step_action[] := array(select a from unnest(p_actions) a where kind = 'arm');
begin
    perform signalbox.await_events(event_name, array_agg(w)) from unnest(v_awaited) w group by event_name;
    -- The earliest event of a group ends all its waits.
    update signalbox.event_subscriptions s
    set group_ids = array(select id from signalbox.event_subscriptions
                          where execution_id = s.execution_id and not cancels order by branch)
    where execution_id = any (array(select execution_id from unnest(v_awaited) where branch = 1 and not cancels)) and not cancels;
    delete from signalbox.jobs where execution_id = any (array(select execution_id from unnest(p_actions) where kind = 'wait'));

    -- Parked until its cancel_on has looked back to its start, so that no step runs after an event that came before it.
    perform signalbox.suspend_jobs(array_agg(a), waits_for)
    from unnest(v_arms) a,
         coalesce((select 'slot' from signalbox.slots where execution_id = a.execution_id and in_line), 'cancel_on') waits_for
    group by waits_for;
    insert into signalbox.execution_notes (execution_id, what) select execution_id, 'wake' from unnest(v_arms) where value = '[]';
end
$$;

-- Subscribes executions, whose jobs the caller holds, to what their wait and arm actions name. Nothing is matched until
-- look_back has seen it, which happens under the matcher lock: every event is then either in the look-back index or yet
-- to be dispatched. A wait in a branch stands beside its job, and any other in place of it.
create or replace function signalbox.begin_waits(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now     timestamptz := signalbox.now();
    v_awaited signalbox.awaited_event[] := array(
        with actions as materialized (
            select *, case when flag then nextval('signalbox.event_batches') end as later_than,
                   case kind when 'wait' then (select due_at from signalbox.execution_deadlines where execution_id = a.execution_id) end as cut_at
            from unnest(p_actions) a
            where a.branch is null or (select true from signalbox.open_steps where execution_id = a.execution_id and step = a.step) is null)
        select row(execution_id, case kind when 'wait' then step end, kind = 'arm', n - 1, choice ->> 'event', choice -> 'filter',
                   later_than, least(v_now + span, cut_at, 'infinity'), branch is not null,
                   (cut_at < coalesce(v_now + span, 'infinity')) is true)::signalbox.awaited_event
        from actions, jsonb_array_elements(value) with ordinality choices(choice, n));
    v_arms    signalbox.step_action[] := array(select a from unnest(p_actions) a where kind = 'arm');
begin
    perform signalbox.await_events(event_name, array_agg(w)) from unnest(v_awaited) w group by event_name;
    -- The earliest event of a group ends all its waits.
    update signalbox.event_subscriptions s
    set group_ids = array(select id from signalbox.event_subscriptions
                          where execution_id = s.execution_id and not cancels and step = s.step order by branch)
    where execution_id = any (array(select execution_id from unnest(v_awaited) where branch = 1 and not cancels))
      and not cancels and ((execution_id, step) in (select execution_id, step from unnest(v_awaited) where branch = 1)) is true;

    insert into signalbox.open_steps (execution_id, began_at, step, kind)
    select execution_id, v_now, step, 'wait' from unnest(v_awaited) where beside_job and branch = 0;
    delete from signalbox.jobs where execution_id = any (array(select execution_id from unnest(p_actions) where kind = 'wait' and branch is null));
    if v_arms <> '{}' then
        perform signalbox.join_lines(array(select execution_id from unnest(v_arms) a
                                           where (select to_line_up from signalbox.jobs where execution_id = a.execution_id)));
        -- Parked until its cancel_on has looked back to its start, so that no step runs after an event that came before it.
        perform signalbox.suspend_jobs(array(
            select jsonb_populate_record(a, jsonb_build_object('name', coalesce((select * from signalbox.line_of(a.execution_id)), 'cancel_on')))
            from unnest(v_arms) a));
        insert into signalbox.execution_notes (execution_id, what) select execution_id, 'wake' from unnest(v_arms) where value = '[]';
    end if;
end
$$;

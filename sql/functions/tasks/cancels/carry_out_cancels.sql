-- Cancels the executions of these notes, unless someone has locked them, and leaves notes for their children.
-- Returns the executions that have ended, now or before.
create or replace function signalbox.carry_out_cancels(p_notes signalbox.execution_notes[]) returns uuid[]
language plpgsql volatile as $$
declare
    v_wanted    uuid[] := array(select distinct execution_id from unnest(p_notes));
    v_cancelled uuid[];
    v_reasons   text[];
    v_steps     signalbox.finished_step[];
begin
    with removed as (
        delete from signalbox.jobs
        where execution_id = any (array(select execution_id from signalbox.jobs where execution_id = any (v_wanted) for update skip locked))
        returning execution_id
    )
    select array(select execution_id from removed) || array(select execution_id from signalbox.unsubscribe(array(
        select unnest(coalesce(group_ids, array[id]))
        from (select id, group_ids from signalbox.event_subscriptions
              where execution_id = any (v_wanted) and not cancels and branch = 0 and not beside_job
              for update skip locked) free)) where not cancels and branch = 0)
    into v_cancelled;

    select array_agg(execution_id), array_agg(reason),
           array_agg(row(execution_id, null, 'cancel_on ' || event_id, 'cancel', signalbox.now(), signalbox.now(), null, event_id,
                         null)::signalbox.finished_step) filter (where event_id is not null)
    into v_cancelled, v_reasons, v_steps
    from (select distinct on (execution_id) * from unnest(p_notes) where execution_id in (select unnest(v_cancelled))
          order by execution_id, seq) first;
    perform signalbox.add_steps(v_steps);
    insert into signalbox.execution_notes (execution_id, what, reason)
    select child_id, 'cancel', reason from signalbox.record_cancels(v_cancelled, v_reasons);

    return array(select wanted from unnest(v_wanted) wanted
                 where (select true from signalbox.execution_outcomes where execution_id = wanted)
                    or (select true from signalbox.execution_log where id = wanted) is null);
end
$$;

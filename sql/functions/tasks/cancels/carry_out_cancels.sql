-- Cancels the executions of these notes, unless someone has locked them, and leaves notes for their children.
-- Returns the executions that have ended, now or before.
create or replace function signalbox.carry_out_cancels(p_notes signalbox.execution_notes[]) returns uuid[]
language plpgsql volatile as $$
declare
    v_wanted    uuid[] := array(select distinct execution_id from unnest(p_notes));
    v_cancelled uuid[];
    v_reasons   text[];
begin
    with removed as (
        delete from signalbox.jobs
        where execution_id = any (array(select execution_id from signalbox.jobs where execution_id = any (v_wanted) for update skip locked))
        returning execution_id
    )
    select array(select execution_id from removed) || array(select execution_id from signalbox.unsubscribe(array(
        select unnest(coalesce(group_ids, array[id]))
        from (select id, group_ids from signalbox.event_subscriptions
              where execution_id = any (v_wanted) and branch = 0 for update skip locked) free)) where branch = 0)
    into v_cancelled;

    with first as materialized (
        select distinct on (execution_id) * from unnest(p_notes) where execution_id in (select unnest(v_cancelled)) order by execution_id, seq
    ), told as (
        insert into signalbox.execution_steps (execution_id, started_at, finished_at, event_id, step, kind)
        select execution_id, signalbox.now(), signalbox.now(), event_id, 'cancel_on ' || event_id, 'cancel' from first where event_id is not null
        on conflict do nothing
    )
    select array_agg(execution_id), array_agg(reason) into v_cancelled, v_reasons from first;
    insert into signalbox.execution_notes (execution_id, what, reason)
    select child_id, 'cancel', reason from signalbox.record_cancels(v_cancelled, v_reasons);

    return array(select wanted from unnest(v_wanted) wanted
                 where (select true from signalbox.execution_outcomes where execution_id = wanted)
                    or (select true from signalbox.execution_log where id = wanted) is null);
end
$$;

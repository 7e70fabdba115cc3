-- Records what running executions have done so far, each up to its step in p_steps, and returns the results of those steps by
-- their places in the arrays. It passes over an execution that is no longer its worker's, or is about to be cancelled.
create or replace function signalbox.record_progress(p_ids uuid[], p_tokens bigint[], p_steps text[], p_actions signalbox.step_action[])
returns table (place bigint, result jsonb)
language plpgsql volatile as $$
declare
    v_places bigint[];
begin
    -- Each step has the task's full number of attempts.
    with held as (
        update signalbox.jobs j
        set (step, failures, lost_leases, blocked_since) = (
            coalesce(given.step, j.step), case when given.step is null then j.failures else 0 end,
            case when given.step is null then j.lost_leases else 0 end, case when given.step is null then j.blocked_since end)
        from unnest(p_ids, p_tokens, p_steps) with ordinality given(id, token, step, n)
        where j.execution_id = any (array[given.id]) and j.token = given.token
          and given.id not in (select execution_id from signalbox.execution_notes where what = 'cancel')
        returning n
    )
    select array(select n from held) into v_places;
    if cardinality(v_places) < cardinality(p_ids) then
        p_actions := array(select a from unnest(p_actions) a
                           where ((a.execution_id, a.token) in (select p_ids[n], p_tokens[n] from unnest(v_places) n)) is true);
    end if;
    perform signalbox.take_actions(p_actions);
    return query
    -- Not through step_result, which would start a query for each.
    select n, (select s.result from signalbox.execution_steps s where execution_id = p_ids[n] and archived = any ('{false,true}') and step = p_steps[n])
    from unnest(v_places) n;
end
$$;

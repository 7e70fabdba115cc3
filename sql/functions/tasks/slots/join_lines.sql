-- Puts executions, in this order, in the line of their task's rate_limit, or else in that for a slot. Those whose key has
-- no value share one.
create or replace function signalbox.join_lines(p_ids uuid[]) returns void
language plpgsql volatile as $$
declare
    v_limited uuid[];
begin
    with limited as (
        insert into signalbox.rate_lines (execution_id, task_id, key_hash)
        select given.id, x.* from unnest(p_ids) with ordinality given(id, n)
        cross join lateral (
            select x.task_id, signalbox.key_hash(coalesce(signalbox.filled_key(t.rate_by, signalbox.execution_scope(x)), ''))
            from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
            where x.id = given.id and t.start_spacing is not null offset 0) x
        order by n
        returning execution_id
    )
    select array(select * from limited) into v_limited;
    perform signalbox.queue_for_slots(array(select id from unnest(p_ids) id where id not in (select unnest(v_limited))));
end
$$;
